// The combined model on gold alone, in four epochs that one core can do.
local common = import 'common.libsonnet';
local paper = import 'paper.libsonnet';

paper.pretrain('combined') + paper.short(batch_size=24, lr=0.003, warmup=60) + { train_data_path: common.pmb('train') }
