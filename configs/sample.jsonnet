// A small combined model that learns the sample by heart. It needs no download but the encoder.
local paper = import 'paper.libsonnet';

paper.pretrain('combined') + paper.sample(epochs=8)
