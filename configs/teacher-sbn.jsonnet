// The large parser that labels text for `en-sbn` to learn from. It is not shipped.
local anchored = import 'anchored.libsonnet';

anchored.sbn({ repeats: 7, composed: 6000 }, anchored.encoders.large, { layers: 24, rank: 32, width: 384 },
             epochs=4, pieces=1900, adapter_rate=4e-4)
