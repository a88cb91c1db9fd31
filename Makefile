# The market brief's way in: `make` builds ./project, and `make test` runs the tests. See docs/courses.md.

# The achievement to play, 0 to 5.
LEVEL = 5
# The folder of good.[ch] and stockex.[ch].
WORLD = examples/c/sicily
# More flags for `outwit market import`, such as --swap.
IMPORT =
# An outwit that is already built. Without it, cargo builds one.
OUTWIT =
PROJECT = project
CARGO = cargo

# The launcher is always made afresh, since LEVEL and WORLD may have changed.
.PHONY: project test clean
project:
ifeq ($(OUTWIT),)
	$(CARGO) build --release --locked --target-dir target
endif
	@CC="$(CC)" sh launcher/build.sh "$(or $(OUTWIT),target/release/outwit)" "$(LEVEL)" "$(PROJECT)" "$(WORLD)" $(IMPORT)

test:
	$(CARGO) test --locked

clean:
	rm -f "$(PROJECT)"
