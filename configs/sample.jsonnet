// A small combined model that learns the sample by heart. It needs no download but the encoder.
local paper = import 'paper.libsonnet';

// Fifty texts are too few for attention to find the words, so the alignments are the generated ones.
paper.pretrain('combined') + paper.sample(epochs=6) + { model+: { alignment: { method: 'end-to-end' } } }
