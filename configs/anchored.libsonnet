// What the anchored models share. docs/guides/training.md explains the settings.
local common = import 'common.libsonnet';

{
  encoders: {
    base: { encoder: 'FacebookAI/roberta-base', revision: 'e2da8e2f811d1448a5b465c236feacd80ffbac7b' },
    large: { encoder: 'FacebookAI/roberta-large', revision: '722cf37b1afa9454edce342e7895e588b6ff1d59' },
    small: { encoder: 'sentence-transformers/all-MiniLM-L6-v2', revision: '1110a243fdf4706b3f48f1d95db1a4f5529b4d41' },
  },

  // The texts that the shipped models are scored on. The releases share texts, so all other data is cleared of them.
  held_out: {
    clauses: [common.pmb(split, release=release) for release in ['2.2.0', '3.0.0', '4.0.0'] for split in ['dev', 'test']],
    sbn: ['data/pmb/' + path for path in [
      '5.1.0/en/dev/standard.sbn', '5.1.0/en/test/standard.sbn', '5.1.0/en/test/long.sbn', '5.0.1/en/long.sbn',
    ]],
  },

  // The shipped models and their teachers, in each notation. The arguments are added to those of `experiment`.
  clauses(mixture, encoder, network, epochs, pieces, adapter_rate):: $.experiment(
    common.pmb('train'), common.pmb('dev'), '3.0.0', encoder, network,
    $.long + { held_out: $.held_out.clauses } + mixture, epochs, pieces, adapter_rate=adapter_rate,
  ),
  sbn(mixture, encoder, network, epochs, pieces, adapter_rate):: $.experiment(
    'data/aligned/5.1.0.json', 'data/pmb/5.1.0/en/dev/standard.sbn', '5.1.0', encoder, network,
    $.long + { held_out: $.held_out.sbn, compose_from: common.pmb('train') } + mixture, epochs, pieces,
    adapter_rate=adapter_rate,
  ),
  long:: { senses: true, side: { '5.0.0': ['data/aligned/5.0.0.json'] } },

  // `mixture` holds the settings of the `drs-mixture` reader, and `network` those of the network.
  experiment(train, dev, release='3.0.0', encoder=$.encoders.base, network={}, mixture={}, epochs=4, pieces=1500,
             rate=1.2e-3, adapter_rate=6e-4, seed=1)::
    local targets = { type: 'anchored' } + encoder;
    common.experiment(targets, train, dev, release, seed) {
      dataset_reader+: { type: 'drs-mixture' } + mixture,
      validation_dataset_reader: { type: 'drs', targets: { type: 'none' }, release: release },
      vocabulary: {
        min_count: { stock_labels: std.get(mixture, 'repeats', 1) + 1, synset_labels: 3 },
        max_vocab_size: { stock_labels: 2000, synset_labels: 10000 },
      },
      data_loader: { batch_sampler: { type: 'max_tokens_sampler', max_tokens: pieces, sorting_keys: ['graphs'] } },
      validation_data_loader+: { batch_sampler+: { batch_size: 256 } },

      model: { type: 'anchored', release: release, settings: encoder + network },

      trainer+: {
        num_epochs: epochs,
        grad_norm: 2,
        optimizer: {
          type: 'adamw',
          lr: rate,
          betas: [0.9, 0.98],
          weight_decay: 0.03,
          parameter_groups: [[['encoder\\.(up|down)'], { lr: adapter_rate }]],
        },
        learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 },
      },
    },

  // Continues `model`, a shipped model's name or an exported folder. `least`, `rehearsed` and `mixture` are the
  // `drs-adaptation` reader's. The layers that choose labels learn at `label_rate`, since new labels start from nothing.
  continued(model, train, dev, least=0, rehearsed=0, mixture={}, epochs=3, pieces=600, rate=2e-4, label_rate=3e-3,
            seed=1)::
    local folder = if std.member(['en', 'en-small', 'en-sbn'], model) then 'drsalign/models/' + model else model;
    $.experiment(train, dev, epochs=epochs, pieces=pieces, rate=rate, seed=seed) {
      dataset_reader: { type: 'drs-adaptation', model: folder, least: least, rehearsed: rehearsed, mixture: mixture },
      validation_dataset_reader: { type: 'drs-for-model', model: folder },
      vocabulary: { type: 'continued', model: folder, min_count: { synset_labels: 3 } },
      model: { type: 'adapted', initializer: folder },
      trainer+: {
        optimizer+: { parameter_groups: [[['network\\.(choice|edge)\\.'], { lr: label_rate }]] },
        learning_rate_scheduler+: { warmup_steps: 20 },
      },
    },
}
