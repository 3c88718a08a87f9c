// What every experiment shares. Paths are relative to the top of the checkout.
{
  // A file of the Parallel Meaning Bank, where `drsalign download` puts it.
  pmb(split, tier='gold', release='3.0.0'):: 'data/pmb/%s/en/%s/%s.txt' % [release, tier, split],

  // `targets` is what the reader makes of a document, `train` a path or a list of paths, and `sort_by` the field by
  // whose length batches are formed. Training uses a GPU if there is one, unless `trainer.cuda_device` is -1.
  experiment(targets, train, dev, release='3.0.0', seed=1, batch_size=12, sort_by='documents'):: {
    random_seed: seed,
    numpy_seed: seed,
    pytorch_seed: seed,

    // A document that cannot be learned from is left out with a warning, but dev is scored whole or not at all.
    dataset_reader: { type: 'drs', targets: targets, release: release, skip_unusable: true },
    validation_dataset_reader: self.dataset_reader { skip_unusable: false },
    train_data_path: train,
    validation_data_path: dev,
    datasets_for_vocab_creation: ['train'],

    data_loader: { batch_sampler: { type: 'bucket', batch_size: batch_size, sorting_keys: [sort_by] } },
    validation_data_loader: {
      batch_sampler: { type: 'bucket', batch_size: 128, sorting_keys: [sort_by], shuffle: false },
    },

    trainer: {
      validation_metric: '+f1',
      run_confidence_checks: false,
    },
  },
}
