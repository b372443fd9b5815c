# A thin front for CMake. docs/building.md has the options.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=

# A folder that is configured already keeps its generator and its options.
GENERATOR = $(if $(wildcard $(BUILD)/CMakeCache.txt)$(CMAKE_GENERATOR),,$(if $(shell command -v ninja),-G Ninja))
CONFIGURE = cmake -S . -B "$(BUILD)" $(GENERATOR) $(CMAKE_FLAGS)
COMPILE = MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)" --parallel $(JOBS)

.PHONY: all run test web setup install package clean
.NOTPARALLEL:

all:
	@$(CONFIGURE) || { echo "If a package is missing, 'make setup' installs it." >&2; exit 1; }
	@$(COMPILE) --target troupe_product

run: setup all
	@cd "$(BUILD)" && ./troupe view --demo battle

test:
	@scripts/install-packages build run test
	@$(CONFIGURE)
	@$(COMPILE)
	@ctest --test-dir "$(BUILD)" --parallel 2 --output-on-failure --no-tests=error

web:
	@scripts/build-web "$(BUILD)/web"

setup:
	@scripts/install-packages build run

install: all
	@cmake --install "$(BUILD)" $(if $(PREFIX),--prefix "$(PREFIX)")

package: all
	@cd "$(BUILD)" && cpack

clean:
	@if [ -f "$(BUILD)/CMakeCache.txt" ]; then $(COMPILE) --target clean; fi
