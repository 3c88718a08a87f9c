// One run of scripts/reproduce_table1.py, which sets the variables, and then the data's paths and the device.
// Seed 0 stands for pretraining.
local paper = import 'paper.libsonnet';
local seed = std.parseInt(std.extVar('SEED'));
local pretraining = seed == 0;

local budgets = {
  paper: { trainer+: { checkpointer: { save_every_num_batches: 250 }, callbacks: ['greedy_validation'] } },

  // The learning rate falls to nothing, so the last epoch is kept and dev is not decoded on the way.
  cpu: { validation_data_path: null } + (
    if pretraining then paper.short(batch_size=48, lr=0.003, warmup=100)
    else paper.short(batch_size=48, lr=0.001, warmup=20) { trainer+: { num_epochs: 2 } }
  ),

  smoke: paper.sample(epochs=1) {
    validation_data_path: null,
    data_loader+: { batches_per_epoch: 15 },
    model+: { max_steps: 60 },
  },
};

(if pretraining then paper.pretrain(std.extVar('MODEL'))
 else paper.finetune(std.extVar('MODEL'), std.extVar('ARCHIVE'), seed))
+ budgets[std.extVar('BUDGET')]
+ { trainer+: { callbacks+: ['progress'] } }
