# The last line of the output is the score, so nothing may be echoed after it.
# Autolab allows 100 processes and threads, and applies its own late penalty.
MAKEFLAGS += --no-print-directory

all:
	@tar -xf autograde.tar && chmod go-rwx .gridjudge
	@rm -f autograde.tar Makefile
	@.gridjudge/gridjudge grade .gridjudge/assignment . --format autolab \
	    --jobs 2 --budget 90 --no-late-penalty \
	    --else-as-nobody --else-close-assignment{{ flags }}
