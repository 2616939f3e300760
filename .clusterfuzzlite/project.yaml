language: rust
sanitizers:
  - address
fuzzing_engines:
  - libfuzzer
architectures:
  - x86_64

# ClusterFuzzLite needs no more. Whoever submits the project to OSS-Fuzz fills these in:
# homepage:
# main_repo:
# primary_contact:
