# `make run` and `make test` first install whatever they need. ARGS goes to `pith serve`.
SHELL := bash
export PATH := $(HOME)/.cargo/bin:$(PATH)
SERVICE_BENCH := $(filter-out %/__pycache__,$(wildcard server/bench/*))

.PHONY: run test lint build deb

run: build
	target/release/pith serve $(ARGS)

build:
	@.ci/install run
	cargo build --release --locked --target-dir target

deb: build
	.ci/package

test:
	@.ci/install test
	cargo test --workspace --locked
	cd web && npm test

lint:
	@.ci/install lint
	cargo fmt --all --check
	rustfmt --check --edition 2024 fuzz/targets/*.rs
	cargo clippy --workspace --all-targets --locked -- -D warnings
	shellcheck .ci/package .ci/run .ci/install reducer/bench/install-peers
	target/linters/bin/ruff check --no-cache --line-length 120 reducer/bench/bench reducer/src/run/tuned/python server/src/bundle/describe.py reducer/src/extras/python $(SERVICE_BENCH)
	target/linters/bin/mypy --cache-dir target/mypy reducer/bench/bench reducer/src/run/tuned/python/serve.py server/src/bundle/describe.py
	target/linters/bin/mypy --cache-dir target/mypy --scripts-are-modules $(SERVICE_BENCH)
	target/linters/bin/mypy --cache-dir target/mypy --ignore-missing-imports reducer/src/extras/python
	cd web && npm run --silent lint
