// The SBN model, with text labelled by teacher-sbn.jsonnet.
local anchored = import 'anchored.libsonnet';

anchored.sbn({ repeats: 6, composed: 3000, silver: ['data/silver/en-sbn/*.txt'] }, anchored.encoders.base,
             { layers: 12, rank: 40, dropout: 0.1 }, epochs=3, pieces=2600, adapter_rate=9e-4)
