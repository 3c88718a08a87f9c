// The anchored parser, on gold and what can be made from it. For other data, change the paths and the release.
local anchored = import 'anchored.libsonnet';
local common = import 'common.libsonnet';

local release = '3.0.0';
local dev = common.pmb('dev', release=release);

anchored.experiment(
  train=common.pmb('train', release=release),
  dev=dev,
  release=release,
  mixture={ repeats: 6, composed: if release == '3.0.0' then 12000 else 0, senses: true, held_out: [dev] },
)
