// The large parser that labels text for `en` and `en-small` to learn from. It is not shipped.
local anchored = import 'anchored.libsonnet';

anchored.clauses({ repeats: 8, composed: 16000 }, anchored.encoders.large, { layers: 24, rank: 32, width: 384 },
                 epochs=4, pieces=2200, adapter_rate=4e-4)
