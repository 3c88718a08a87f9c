#!/usr/bin/env bash
# The commands that make the three shipped models, into runs/shipped. docs/guides/training.md lists the data that they need.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p data/aligned data/silver runs
workers='{"data_loader.num_workers": 6}'

train() {
    allennlp train "configs/$1.jsonnet" -s "runs/$1" -o "$workers"
    drsalign export "runs/$1/model.tar.gz" "runs/exported/$1"
}

# Labels standard input with a teacher. Training reads a shard in each worker.
label() {
    mkdir -p "data/silver/$2"
    split -n "r/$3" -d --additional-suffix .raw - "data/silver/$2/"
    for shard in "data/silver/$2"/*.raw; do
        drsalign parse --model "runs/exported/$1" -i "$shard" -o "${shard%.raw}.txt"
    done
}

python scripts/align_sbn.py data/pmb/5.0.0/en/train/{silver,bronze}-part.sbn -o data/aligned/5.0.0.json
python scripts/align_sbn.py data/pmb/5.1.0/en/train/gold.sbn -o data/aligned/5.1.0.json
sed -n 's/^# text = //p' data/real/ewt/*-train.conllu data/real/gum/train/* >data/silver/real.raw
texts=data/pmb/unlabelled

train teacher
(cat $texts/silver.raw; head -n 60000 $texts/bronze.raw; cat data/silver/real.raw) | label teacher en 12
train en
train en-small

train teacher-sbn
(cat $texts/silver.raw; head -n 30000 $texts/bronze.raw; cat data/silver/real.raw) | label teacher-sbn en-sbn 8
train en-sbn

for model in en en-small en-sbn; do
    python scripts/train_heads.py "runs/exported/$model" "runs/headed/$model" --head syntax
done

shuf -n 6000 --random-source $texts/bronze.raw $texts/silver.raw |
    drsalign parse --model runs/headed/en --split lines -o data/silver/rehearsed.txt
for model in en en-small; do
    python scripts/refine.py "runs/headed/$model" data/pmb/3.0.0/en/gold/train.txt "runs/shipped/$model" \
        data/pmb/{2.2.0,3.0.0,4.0.0}/en/gold/{dev,test}.txt --teacher runs/headed/en --more data/silver/rehearsed.txt
done
python scripts/refine.py runs/headed/en-sbn data/aligned/5.1.0.json runs/shipped/en-sbn \
    data/pmb/5.1.0/en/{dev/standard,test/standard,test/long}.sbn data/pmb/5.0.1/en/long.sbn
