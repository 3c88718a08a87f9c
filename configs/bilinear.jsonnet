// Pretraining with bilinear attention, on DRSs without alignments.
(import 'paper.libsonnet').pretrain('bilinear')
