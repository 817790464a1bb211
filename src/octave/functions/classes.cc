// The class of a gpuArray. Octave's own .m files and installed packages have never heard of it, and
// would turn single into double, so they are told the class of the elements.
#include "functions/classes.h"

#include "dispatch/authors.h"
#include "dispatch/compatibility.h"
#include "functions/functions.h"

#include <octave/Cell.h>
#include <octave/boolNDArray.h>

namespace gpuarray {

namespace {

// Code that was written for MATLAB expects "gpuArray", but library files that it calls do not.
bool tells_element_class() { return !acts_like_matlab() || is_unaware_library(calling_folder()); }

// A small host array of the same class.
octave_value stand_in(const octave_value &value) {
  return is_gpu(value) ? host_sample(as_gpu(value).type(), dim_vector(1, 1)) : value;
}

octave_value_list ask_about_class(const call &c) {
  if (!tells_element_class())
    return c.original(c.args);
  octave_value_list args = c.args;
  args(0) = stand_in(args(0));
  return c.original(args);
}

// isa (g, "gpuArray") is true everywhere.
octave_value_list isa(const call &c) {
  const octave_value as_itself = c.original(c.args)(0);
  if (!tells_element_class())
    return as_itself;
  return octave::binary_op(octave_value::op_el_or, as_itself, ask_about_class(c)(0));
}

// The call has a gpuArray, or asks for one.
octave_value_list cast(const call &c) {
  require_counts(c, 2, 3);
  const bool is_like = c.args.length() == 3;
  require(is_like ? is_word(c.args(1), "like") : c.args(1).is_string() && c.args(1).rows() == 1,
          "the class is given neither by its name nor by \"like\"");
  const array x = to_array(c.args(0));
  if (is_word(c.args(1), "gpuArray"))
    return wrap(x);
  const std::string wanted = is_like ? stand_in(c.args(2)).class_name() : c.args(1).string_value();
  ga_type type = GA_DOUBLE;
  require(type_of_class(wanted, type), "the class does not exist on the device");
  const octave_value result = call_function(wanted, ovl(wrap(x)))(0);
  if (is_like && (c.args(2).iscomplex() || c.args(0).iscomplex()))
    return call_function("complex", ovl(result));
  return result;
}

// intmax (x) and its kin look at the class alone.
octave_value_list limit_of_class(const call &c) {
  require_counts(c, 1, 1);
  return c.original(ovl(stand_in(c.args(0))));
}

void add_classes(native_table &table) {
  table["class"] = table["isobject"] = ask_about_class;
  table["isa"] = isa;
  // Numbers have no letter case. The host makes doubles of logical values.
  table["lower"] = table["tolower"] = table["upper"] = table["toupper"] = [](const call &c) {
    require_counts(c, 1, 1);
    return c.args(0).islogical() ? ovl(wrap(make(ga_cast, data_argument(c), GA_DOUBLE))) : c.args;
  };
  table["intmax"] = table["intmin"] = table["flintmax"] = limit_of_class;
  table["cast"] = cast;
}

const family registered(add_classes);

} // namespace

bool asks_for_class(const octave_value_list &args) {
  return args.length() == 3 && args(2).is_string() && is_word(args(0), "isclass");
}

octave_value_list test_classes(const call &c) {
  boolNDArray answers = c.original(c.args)(0).bool_array_value();
  const Cell values = c.args(1).cell_value();
  const std::string wanted = c.args(2).string_value();
  for (octave_idx_type k = 0; k < values.numel(); k++)
    if (is_gpu(values(k)) && wanted == ga_type_class(as_gpu(values(k)).type()))
      answers(k) = tells_element_class();
  return ovl(answers);
}

} // namespace gpuarray
