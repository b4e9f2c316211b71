# The last line of the output is the score, so nothing may be echoed after it.
MAKEFLAGS += --no-print-directory

all:
	@tar -xf autograde.tar && chmod go-rwx .gridjudge
	@rm -f autograde.tar Makefile
	@.gridjudge/gridjudge grade .gridjudge/assignment . --format autolab \
	    --budget 90 --else-as-nobody{{ flags }}
