// Continues a shipped or exported model on your documents. docs/guides/training.md explains the settings.
//   MODEL=en TRAIN=FILE DEV=FILE allennlp train configs/adapt.jsonnet -s RUN
local anchored = import 'anchored.libsonnet';

anchored.continued(std.extVar('MODEL'), std.extVar('TRAIN'), std.extVar('DEV'), least=500, rehearsed=1500,
                   mixture={ composed: 200, compose_from: 'data/sample/train.txt' })
