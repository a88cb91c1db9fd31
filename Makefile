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
.PHONY: project test check clean
project:
ifeq ($(OUTWIT),)
	$(CARGO) build --release --locked --target-dir target
endif
	@CC="$(CC)" sh launcher/build.sh "$(or $(OUTWIT),target/release/outwit)" "$(LEVEL)" "$(PROJECT)" "$(WORLD)" $(IMPORT)

# The tests of achievements 0 to LEVEL, each in an executable of its own. `make check` runs every test of outwit.
test:
	$(CARGO) test --locked $(addprefix --test achievement_,$(wordlist 1,$(LEVEL),0 1 2 3 4) $(LEVEL))

check:
	$(CARGO) test --locked

clean:
	rm -f "$(PROJECT)"
