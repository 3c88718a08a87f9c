// Pretraining with dot-product attention, on DRSs without alignments.
(import 'paper.libsonnet').pretrain('dot')
