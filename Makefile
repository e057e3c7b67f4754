# Akita, in bench/peers, needs a newer Go than Bardo does. The go command fetches it.
PEERS_GO := go1.27.3
LINT_VERSION := v2.15.0
LINT := $(CURDIR)/bin/lint-$(LINT_VERSION)-$(PEERS_GO)/golangci-lint
INTEGRATION = $(shell grep -rl --include='*_test.go' '^//go:build.*integration' .)
INTEGRATION_TESTS = $(shell grep -ho '^func Test[A-Za-z0-9_]*' $(INTEGRATION) | cut -c6- | paste -sd'|' -)

# Where bardo check looks for Anvil and Uniswap's contracts, and the versions that it asks for.
BARDO_TOOLS ?= $(HOME)/.cache/bardo/tools
TOOLS = $(shell sed -n 's/^const packages = "\(.*\)"/\1/p' market/internal/evm/tools.go)

# Mesa and SimPy are installed by CONDA, unless PEERS_PYTHON names a Python that has them.
CONDA ?= micromamba
BENCH_CACHE ?= $(HOME)/.cache/bardo
ifndef PEERS_PYTHON
PEERS_ENV := $(BENCH_CACHE)/mesa-3.3.1/bin/python
PEERS_PYTHON := $(PEERS_ENV)
endif

# make bench AGAINST=a8a19d8 builds that commit too, and has it take turns with the working tree.
# BENCH_FLAGS go to bardo bench, as in BENCH_FLAGS="--golems 200 --duration 7".
WORKLOADS ?= all
TURNS ?= 3

# Go's own stamp is lost to a machine's -buildvcs=false, so bardo version gets this one.
VERSION = $(shell git describe --tags --always --dirty 2>/dev/null)
COMMIT = $(shell git rev-parse HEAD 2>/dev/null)
STAMP = $(addprefix -X github.com/bardo-sim/bardo/internal/base/build.,release=$(VERSION) commit=$(COMMIT))

# PYTHON builds the wheels, and makes the environment in which the package is checked.
PYTHON ?= python3
PYTHON_ENV ?= $(HOME)/.cache/bardo/python

# The backtester that the passiveLp yardstick is held to. Its test looks here.
DEMETER := $(HOME)/.cache/bardo/demeter/installed

# make dist PLATFORMS=linux/amd64 builds one archive and one wheel.
PLATFORMS = $(foreach system,linux darwin windows,$(system)/amd64 $(system)/arm64)

.PHONY: build dist tools test test-integration test-release test-peers test-python vet lint bench bench-peers calibrate findings

build:
	CGO_ENABLED=0 go build -ldflags "$(STAMP)" -o bin/bardo ./cmd/bardo

dist:
	rm -rf dist
	go run ./internal/dev/dist -python "$(PYTHON)" "$(VERSION)" "$(STAMP)" $(PLATFORMS)

tools:
	npm install --ignore-scripts --no-audit --no-fund --prefix "$(BARDO_TOOLS)" $(TOOLS)

test:
	go test ./...

# Needs linux/amd64, make tools and what .ci/run installs. Other programs read most of
# what these tests depend on, so go test could not tell when a kept result is stale.
test-integration: $(DEMETER)
	go test -tags integration -count 1 -timeout 15m -run '^($(INTEGRATION_TESTS))$$' $(sort $(dir $(INTEGRATION)))

$(DEMETER):
	$(PYTHON) -m venv "$(@D)"
	"$(@D)/bin/pip" install --quiet --no-compile zelos-demeter==1.3.0
	touch "$@"

# The part of those two that holds this Bardo to its releases.
test-release:
	go test -tags integration -count 1 ./internal/dev/release

test-peers:
	GOTOOLCHAIN=$(PEERS_GO) go -C bench/peers test ./...

# Installing builds the program anew, so the tests meet this checkout's.
test-python:
	test -x "$(PYTHON_ENV)/bin/pip" || $(PYTHON) -m venv "$(PYTHON_ENV)"
	"$(PYTHON_ENV)/bin/pip" install --quiet --no-compile --editable "./python[dev]"
	"$(PYTHON_ENV)/bin/ruff" check
	"$(PYTHON_ENV)/bin/ruff" format --check
	cd python && "$(PYTHON_ENV)/bin/mypy" && "$(PYTHON_ENV)/bin/pytest" -q

vet:
	go vet ./...
	go vet -tags integration ./...
	GOTOOLCHAIN=$(PEERS_GO) go -C bench/peers vet ./...

# The linter cannot read a module for a newer Go than it was built with.
lint:
	test -x "$(LINT)" || GOTOOLCHAIN=$(PEERS_GO) GOBIN="$$(dirname "$(LINT)")" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	"$(LINT)" run ./...
	cd bench/peers && GOTOOLCHAIN=$(PEERS_GO) "$(LINT)" run ./...

# These two give the tables of docs/performance.md, and take some minutes each.
bench: build
ifdef AGAINST
	rm -rf "$(BENCH_CACHE)/against" && mkdir -p "$(BENCH_CACHE)/against"
	git archive "$(AGAINST)" | tar -x -C "$(BENCH_CACHE)/against"
	CGO_ENABLED=0 go -C "$(BENCH_CACHE)/against" build -o "$(CURDIR)/bin/bardo-against" ./cmd/bardo
	go run ./bench/against -turns $(TURNS) -workloads "$(WORKLOADS)" bin/bardo-against bin/bardo --workers 2 $(BENCH_FLAGS)
else
	bin/bardo bench $(WORKLOADS) --workers 2 --count $(TURNS) $(BENCH_FLAGS)
endif

# PEERS_FLAGS=-mesa leaves out the queues.
bench-peers: build $(PEERS_ENV)
	CGO_ENABLED=0 go build -o bin/learner ./examples/learner
	GOTOOLCHAIN=$(PEERS_GO) go -C bench/peers run . -bardo "$(CURDIR)/bin/bardo" -learner "$(CURDIR)/bin/learner" -python "$(PEERS_PYTHON)" $(PEERS_FLAGS)

$(BENCH_CACHE)/mesa-3.3.1/bin/python:
	$(CONDA) create -y -q -p "$(BENCH_CACHE)/mesa-3.3.1" --override-channels -c conda-forge python=3.13 mesa=3.3.1 simpy=4.1.2

# Some minutes of whole experiments, and so no part of CI.
calibrate:
	nice -n 10 go run ./internal/dev/calibrate

# The tables and figures of docs/findings.md. DATA is the folder of real tapes that the page describes.
findings: build
	CGO_ENABLED=0 go build -buildvcs=false -o bin/learner ./examples/learner
	go run ./internal/dev/findings -data "$(DATA)" $(FINDINGS_FLAGS)
