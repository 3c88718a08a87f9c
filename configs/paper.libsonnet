// The parser of Obereder and Recski (2024), with the settings of their Table 2.
local common = import 'common.libsonnet';

// The paper does not scale attention. Unscaled, it locks onto one or two words a text: see docs/results/table1.md.
local models = {
  dot: { attention: 'dot', scale: 0.1, aligned: false },
  bilinear: { attention: 'bilinear', scale: 0.03, aligned: false },
  combined: self.bilinear { aligned: true },
};

{
  // Training from scratch on gold and silver. `name` is one of the models above.
  pretrain(name, seed=1)::
    local model = if name in models then models[name] else error 'The model must be dot, bilinear or combined.';
    local targets = { type: 'tokens', aligned: model.aligned };
    local train = [common.pmb('train'), common.pmb('train', 'silver')];
    common.experiment(targets, train, common.pmb('dev'), seed=seed, batch_size=12, sort_by='tokens') {
      local experiment = self,
      vocabulary: { min_count: { targets: 3 } },
      model: {
        type: 'seq2seq',
        release: experiment.dataset_reader.release,
        encoder: 'google-bert/bert-base-uncased',
        network: {
          attention: model.attention,
          embedding_size: 300,
          hidden_size: 300,
          max_norm: 3,
          scheduled_sampling: 0.2,
          attention_scale: model.scale,
        },
        alignment: { method: if model.aligned then 'combined' else 'attention' },
        beam_size: 10,
        max_steps: 1000,
        // The paper starts from GloVe. For that: { glove: 'PATH/glove.840B.300d.txt', from_encoder: false }.
        initializer: { from_encoder: true, glove: null },
      },
      trainer+: {
        num_epochs: 4,
        grad_norm: 0.9,
        // AllenNLP passes torch's `fused`, which updates a weight in one pass over memory, only as a group's setting.
        optimizer: { type: 'adam', lr: 0.001, parameter_groups: [[['.'], { fused: true }]] },
      },
    },

  // Further training of an archive of the same model, on gold alone.
  finetune(name, archive, seed):: self.pretrain(name, seed) {
    train_data_path: common.pmb('train'),
    vocabulary: { type: 'from_files', directory: archive },
    model+: { initializer: { archive: archive } },
  },

  // Add to an experiment that has a few thousand updates, where the paper has tens of thousands.
  short(batch_size, lr, warmup, min_count=2):: {
    vocabulary+: if std.objectHas(super.vocabulary, 'min_count') then { min_count: { targets: min_count } } else {},
    model+: { network+: { attention_scale: 0.1, shortcut: true, frequent_tokens: 256 } },
    data_loader+: { batch_sampler+: { batch_size: batch_size, padding_noise: 0.05 } },
    trainer+: {
      optimizer+: { lr: lr, betas: [0.9, 0.98] },
      learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: warmup },
    },
  },

  // Add to an experiment to run a small network on the sample, which is also its dev set.
  sample(epochs):: self.short(batch_size=10, lr=0.01, warmup=10, min_count=1) {
    train_data_path: 'data/sample/train.txt',
    validation_data_path: 'data/sample/train.txt',
    model+: {
      encoder: 'sentence-transformers/all-MiniLM-L6-v2',
      network+: { embedding_size: 64, hidden_size: 64, attention_scale: 0.2 },
      beam_size: 2,
      max_steps: 300,
    },
    // An epoch goes through the sample ten times, so that it is not validated after every five updates.
    data_loader+: { batches_per_epoch: 50 },
    trainer+: { num_epochs: epochs },
  },
}
