# Each target installs what it lacks. PROFILE=quick skips LTO and wasm-opt, for a fast edit loop.
PROFILE ?= release
PORT ?= 4173
FUZZ_SECONDS ?= 10

TARGET := wasm32-unknown-unknown
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)
BINDGEN_VERSION := $(shell sed -n '/^name = "wasm-bindgen"$$/{n;s/[^0-9.]//gp;}' Cargo.lock)
BINDGEN_HOME := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/flaneur/wasm-bindgen-$(BINDGEN_VERSION)
BINDGEN := $(BINDGEN_HOME)/bin/wasm-bindgen
NODE_MODULES := node_modules/.package-lock.json
STAMP := $(TARGET_DIR)/wasm-profile-$(PROFILE)
RUST := Cargo.toml Cargo.lock .cargo/config.toml $(shell find src -type f -not -path 'src/cli/*')

# The page's first module holds only what planning needs. The package holds everything.
CORE := www/wasm/core/flaneur_bg.wasm
FULL := pkg/dist/flaneur_bg.wasm
$(CORE): FEATURES :=
$(FULL): FEATURES := import

.PHONY: serve site pkg test lint-rust lint-web test-rust test-pkg test-docs test-install test-browser bench fuzz wasm-target chromium
.NOTPARALLEL:
.DELETE_ON_ERROR:
.DEFAULT_GOAL := site

serve: site
	npx vite preview www --port $(PORT)

site: $(CORE) $(FULL) $(NODE_MODULES)
	npx vite build www --logLevel warn

pkg: $(FULL)
	cp LICENSE-APACHE LICENSE-MIT pkg/

# Linking WebAssembly keeps only one core busy, so the native checks run beside it.
test: wasm-target
	$(MAKE) lint-rust test-rust & native=$$!; $(MAKE) site pkg; web=$$?; wait $$native && test $$web = 0
	$(MAKE) lint-web test-pkg test-docs test-install test-browser

lint-rust: wasm-target
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --lib --target $(TARGET) --no-default-features -- -D warnings
	cargo clippy --locked --lib --target $(TARGET) --no-default-features --features import -- -D warnings

lint-web: $(CORE) $(FULL) $(NODE_MODULES)
	npx prettier --check --log-level warn .
	npx eslint --max-warnings 0
	npx tsc

test-rust:
	cargo test --locked

test-pkg: pkg
	node --test tests/package/*.test.js

test-docs: pkg
	cargo build --locked
	node --test tests/docs/*.test.js

# `cargo install` moves the command out of the target folder, so its test comes last.
test-install: $(NODE_MODULES)
	cargo build --locked
	node --test tests/install/workflow.test.js
	node --test tests/install/command.test.js

test-browser: site pkg chromium
	PROFILE=$(PROFILE) npx playwright test --config tests/browser

bench: site pkg chromium
	cargo build --locked --release
	node benches/browser/run.ts
	node benches/browser/classroom.ts
	node benches/browser/groups.ts
	cargo bench --locked --bench groups
	benches/python benches/guides.py
	cargo bench --locked --bench transit
	node benches/browser/transit.ts
	node benches/mining/million.ts
	benches/python benches/mining/clusters.py
	benches/solver/run
	benches/import/run.py
	cargo bench --locked --bench hourly
	test -z "$$FLANEUR_DATA" || cargo bench --locked --bench ways
	test -z "$$FLANEUR_DATA" || for name in queues crowds chances; do benches/python benches/conditions/$$name.py || exit; done
	test -z "$$FLANEUR_DATA" || benches/methods/main.py
	test -z "$$FLANEUR_DATA" || node benches/browser/comparing.ts
	benches/python benches/exact/main.py

# In the dev profile, where an overflow panics.
fuzz:
	cargo test --locked --test faults -- fuzz $(FUZZ_SECONDS)
	cargo test --locked --test faults -- requests 10000

$(CORE) $(FULL): $(RUST) $(STAMP) | wasm-target $(BINDGEN) $(NODE_MODULES)
	cargo rustc --locked --lib --crate-type cdylib --target $(TARGET) --profile $(PROFILE) \
		--no-default-features --features "$(FEATURES)"
	$(BINDGEN) --target web --out-dir $(@D) $(TARGET_DIR)/$(TARGET)/$(PROFILE)/flaneur.wasm
ifeq ($(PROFILE),release)
	npx wasm-opt -O2 --strip-debug $@ -o $@
endif

# A change of profile rebuilds the modules.
$(STAMP):
	mkdir -p $(@D) && rm -f $(TARGET_DIR)/wasm-profile-* && touch $@

$(NODE_MODULES): package-lock.json
	npm ci --no-audit --no-fund

$(BINDGEN):
	cargo install wasm-bindgen-cli --locked --version $(BINDGEN_VERSION) --bin wasm-bindgen --root $(BINDGEN_HOME)

wasm-target:
	@test -d "$$(rustc --print target-libdir --target $(TARGET))" || rustup target add $(TARGET)

# CHROMIUM names a browser that is not on the PATH.
chromium:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || { \
		sudo=$$(test "$$(id -u)" = 0 || echo sudo); \
		$$sudo apt-get update && $$sudo apt-get install -y chromium; }
