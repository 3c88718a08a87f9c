// The default model: anchored.jsonnet with a side task, and text labelled by teacher.jsonnet.
local anchored = import 'anchored.libsonnet';

anchored.clauses({ repeats: 8, composed: 10000, silver: ['data/silver/en/*.txt'] }, anchored.encoders.base,
                 { layers: 10, rank: 48, dropout: 0.1 }, epochs=3, pieces=3600, adapter_rate=9e-4)
