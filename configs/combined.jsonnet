// Pretraining with bilinear attention, on DRSs with alignments: the end-to-end and combined methods.
(import 'paper.libsonnet').pretrain('combined')
