# How sources are compiled, both by Makefile.am and, for `pkg install`, by src/Makefile.
common_flags = -fPIC -fno-semantic-interposition -pthread -Wall -Wextra -Wshadow -Wformat=2 $(WERROR)
AM_CFLAGS = -std=gnu11 $(common_flags) -Wstrict-prototypes
AM_CXXFLAGS = -std=gnu++17 $(common_flags)
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src/include -iquote $(srcdir)/src/octave \
  -iquote $(srcdir)/src -iquote $(srcdir)/src/engine -iquote $(srcdir)/kernels \
  -isystem $(OCTAVE_INCLUDE)/.. -isystem $(OCTAVE_INCLUDE)
engine_libraries = -ldl -lpthread -lm -lstdc++
link_oct_file = CXX="$(CXX)" CXXLD="$(CXX)" $(MKOCTFILE) -o $@
