# `make` leaves the loadable package in the folder gpuarray/, which can be copied anywhere.
include $(srcdir)/sources.am

AM_CFLAGS = -std=gnu11 -fPIC -fno-semantic-interposition -pthread $(WARNINGS) -Wstrict-prototypes
AM_CXXFLAGS = -std=gnu++17 -fPIC -fno-semantic-interposition -pthread $(WARNINGS)
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src/include -I$(srcdir)/src/engine -I$(srcdir)/kernels \
  -isystem $(OCTAVE_INCLUDE)/.. -isystem $(OCTAVE_INCLUDE)

noinst_LIBRARIES = libengine.a
libengine_a_SOURCES = $(engine_sources)
nodist_libengine_a_SOURCES = embedded_kernels.c

embedded_kernels.c: $(kernel_sources) build-aux/embed-kernels Makefile
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed-kernels $(srcdir) $(kernel_sources) >$@.new
	@mv $@.new $@

noinst_PROGRAMS = __gpuarray__.oct
__gpuarray___oct_SOURCES = $(octave_sources)
__gpuarray___oct_LDADD = libengine.a -ldl -lpthread
__gpuarray___oct_LINK = CXX="$(CXX)" CXXLD="$(CXX)" $(MKOCTFILE) -o $@

all-local: gpuarray/PKG_ADD

gpuarray/PKG_ADD: __gpuarray__.oct $(package_sources) PKG_ADD PKG_DEL
	$(AM_V_GEN)rm -rf gpuarray && mkdir gpuarray && \
	  cp -R $(srcdir)/inst/. $(srcdir)/PKG_ADD $(srcdir)/PKG_DEL __gpuarray__.oct gpuarray && \
	  chmod -R u+w gpuarray

check_PROGRAMS = engine_test
engine_test_SOURCES = $(engine_test_sources)
engine_test_LDADD = libengine.a -ldl -lm

check-local: engine_test gpuarray/PKG_ADD
	$(srcdir)/test/run .

clean-local:
	rm -rf gpuarray

CLEANFILES = embedded_kernels.c
EXTRA_DIST = $(kernel_sources) $(package_sources) DESCRIPTION PKG_ADD PKG_DEL build-aux/embed-kernels
