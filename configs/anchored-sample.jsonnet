// A tiny anchored parser that learns the sample by heart. It needs no download but the encoder.
local anchored = import 'anchored.libsonnet';

anchored.experiment('data/sample/train.txt', 'data/sample/train.txt', encoder=anchored.encoders.small,
                    network={ layers: 1, rank: 4, width: 96, graph_layers: 1, dropout: 0 },
                    epochs=2, pieces=150, rate=4e-3) {
  vocabulary+: { min_count: {} },
  data_loader+: { batches_per_epoch: 150 },
}
