// Fine-tuning on gold. Set MODEL (dot, bilinear or combined), ARCHIVE and SEED in the environment.
(import 'paper.libsonnet').finetune(std.extVar('MODEL'), std.extVar('ARCHIVE'), std.parseInt(std.extVar('SEED')))
