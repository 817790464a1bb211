// What a function's name means in a call. Names are resolved here and nowhere else.
#ifndef GPUARRAY_OCTAVE_MEANING_H
#define GPUARRAY_OCTAVE_MEANING_H

#include <octave/octave-config.h>

#include <octave/ovl.h>
#include <octave/symscope.h>

#include <string>

namespace gpuarray {

struct meaning {
  enum class source {
    standard,    // Octave's or this package's, so a native may stand in for it.
    own_method,  // A method of gpuArrays, or of an object among the arguments.
    host_method, // A method in a folder such as @single.
    other        // Any other function, or none.
  };

  // What the host would call if the gpuArrays were host arrays, unless @gpuArray has a method.
  octave_value function;
  source kind;
};

// SCOPE is that of the running function unless it is given.
meaning meaning_of(const std::string &name, const octave_value_list &args = {});
meaning meaning_of(const std::string &name, const octave_value_list &args,
                   const octave::symbol_scope &scope);

// As on the host, a handle keeps the file that it was made from, even after an edit.
meaning meaning_of(octave_fcn_handle &handle, const octave_value_list &args = {});

// This package's function NAME, whatever hides it.
octave_value own_function(const std::string &name);

} // namespace gpuarray

#endif
