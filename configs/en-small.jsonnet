// The fast model: the data of en.jsonnet, on a small encoder.
local anchored = import 'anchored.libsonnet';

anchored.clauses({ repeats: 8, composed: 10000, silver: ['data/silver/en/*.txt'] }, anchored.encoders.small,
                 { layers: 6, rank: 128, width: 192, graph_layers: 2, dropout: 0.1 },
                 epochs=4, pieces=3600, adapter_rate=1.5e-3)
