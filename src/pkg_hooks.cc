// `pkg install` and Makefile.am turn these two comments into the files that load and unload the
// package. Such files cannot lie in the checkout, as Octave runs them when started beside them.

// PKG_ADD: __gpuarray__ (true);
// PKG_DEL: __gpuarray__ (false);
