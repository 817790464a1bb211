// arrayfun and bsxfun, which compile their function into one kernel.
#include "arrayfun/resolved_function.h"
#include "dispatch/compatibility.h"
#include "dispatch/fallback.h"
#include "functions/functions.h"
#include "random/generator.h"

#include <octave/error.h>
#include <octave/ov-fcn-handle.h>

#include <strings.h>

namespace gpuarray {

namespace {

// The inputs are the arguments from 1 up to this. Options follow them.
int end_of_inputs(const octave_value_list &args) {
  int end = static_cast<int>(args.length());
  while (end > 3 && args(end - 2).is_string())
    end -= 2;
  return end;
}

// Two letters are enough for the host.
bool abbreviates(const octave_value &value, const char *option) {
  const std::string text = value.rows() == 1 ? value.string_value() : "";
  return text.size() >= 2 && strncasecmp(text.c_str(), option, text.size()) == 0;
}

// False if the inputs do not broadcast.
bool find_common_dims(const octave_value_list &args, int end, dim_vector &common) {
  common = dim_vector(1, 1);
  for (int k = 1; k < end; k++) {
    const int ndims = static_cast<int>(std::max(common.ndims(), args(k).dims().ndims()));
    const dim_vector own = args(k).dims().redim(ndims);
    common = common.redim(ndims);
    for (int dim = 0; dim < ndims; dim++) {
      if (own(dim) != common(dim) && own(dim) != 1 && common(dim) != 1)
        return false;
      common(dim) = own(dim) == 1 ? common(dim) : own(dim);
    }
  }
  return true;
}

// Host arrayfun takes only inputs of one size.
octave_value_list with_inputs_expanded(octave_value_list args) {
  const int end = end_of_inputs(args);
  dim_vector common;
  if (!find_common_dims(args, end, common))
    return args;
  for (int k = 1; k < end; k++) {
    const dim_vector own = args(k).dims().redim(static_cast<int>(common.ndims()));
    RowVector copies(common.ndims());
    for (int dim = 0; dim < common.ndims(); dim++)
      copies(dim) = static_cast<double>(own(dim) == 1 ? common(dim) : 1);
    if (own != common)
      args(k) = call_function("repmat", ovl(args(k), copies))(0);
  }
  return args;
}

// The call for just one element of the results, with host values.
octave_value_list for_element(const octave_value_list &args, int end, int64_t element) {
  dim_vector common;
  find_common_dims(args, end, common);
  octave_value_list one = args.slice(0, end);
  for (int k = 1; k < end; k++) {
    const dim_vector own = args(k).dims().redim(static_cast<int>(common.ndims()));
    int64_t position = 0;
    int64_t rest = element;
    int64_t stride = 1;
    for (int dim = 0; dim < common.ndims(); rest /= common(dim), stride *= own(dim++))
      position += rest % common(dim) % own(dim) * stride;
    one(k) = to_host(one(k).index_op(ovl(static_cast<double>(position + 1))));
  }
  return one;
}

// The host words an element's error, by running the function on that element alone.
octave_value_list apply_compiled(const call &c, int end, bool is_by_columns,
                                 bool has_error_handler) {
  std::vector<array> owned;
  std::vector<ga_array *> inputs;
  for (int k = 1; k < end; k++) {
    if (!is_gpu(c.args(k)) && !can_upload(c.args(k)))
      throw declined("cannot compile an input that is a " + c.args(k).type_name());
    inputs.push_back(owned.emplace_back(to_array(c.args(k))));
  }
  const resolved_function function(c.args(0));
  ga_application application = function.application();
  application.inputs = inputs.data();
  application.input_count = end - 1;
  application.nargout = c.nargout;
  application.is_by_columns = is_by_columns;
  application.generator_for = generator_for;

  std::vector<ga_array *> made(std::max(c.nargout, 1));
  ga_failure failure = {-1, false};
  try {
    perform(ga_apply_function, &application, &failure, made.data());
  } catch (const declined &reason) {
    if (failure.element < 0 || is_by_columns)
      throw;
    if (!has_error_handler)
      c.original(for_element(c.args, end, failure.element));
    if (!has_error_handler && failure.is_random)
      error("%s: %s", c.name.c_str(), reason.message().c_str());
    throw declined(reason.message());
  }
  octave_value_list results(static_cast<octave_idx_type>(made.size()));
  for (octave_idx_type k = 0; k < results.length(); k++) {
    array result;
    *result.slot() = made[k];
    results(k) = wrap(std::move(result));
  }
  return results;
}

octave_value_list arrayfun(const call &c) {
  const int end = end_of_inputs(c.args);
  try {
    require(end >= 2, "there is no array to apply the function to");
    bool has_error_handler = false;
    for (int k = end; k < c.args.length(); k += 2) {
      const octave_value &value = c.args(k + 1);
      const bool is_handler = abbreviates(c.args(k), "ErrorHandler");
      has_error_handler |= is_handler;
      require(is_handler ? value.is_function_handle() || value.is_string()
                         : abbreviates(c.args(k), "UniformOutput") && value.is_real_scalar(),
              "an option is not known, or has a value of the wrong kind");
      if (!is_handler && !value.is_true())
        throw declined("cannot compile results in a cell array");
    }
    return apply_compiled(c, end, false, has_error_handler);
  } catch (const declined &reason) {
    return fall_back(reason, c.name, c.args, [&c](const octave_value_list &args) {
      return c.original(with_inputs_expanded(args));
    });
  }
}

// NULL unless FUNCTION is Octave's own operation on two arrays.
const ga_op *operation_of(const octave_value &function) {
  const resolved_function described(function);
  const ga_entity &entity = *described.application().entities;
  const ga_op *op = entity.kind == GA_ENTITY_BUILTIN ? ga_op_find(entity.text) : nullptr;
  return op && ga_op_is_public(op) && ga_op_arity(op) == 2 ? op : nullptr;
}

// Repeats VALUE where its extent is 1.
octave_value expanded(const octave_value &value, dim_vector copies) {
  const dim_vector own = value.dims().redim(static_cast<int>(copies.ndims()));
  for (int k = 0; k < copies.ndims(); k++)
    copies(k) = own(k) == 1 ? copies(k) : 1;
  const ga_shape shape = to_shape(copies);
  const array data = to_array(value);
  return wrap(value.numel() == 1 || copies.numel() == 1 ? data : make(ga_repmat, data, &shape));
}

octave_value_list bsxfun(const call &c) {
  require_counts(c, 3, 3);
  const octave_value &a = c.args(1);
  const octave_value &b = c.args(2);
  dim_vector common;
  require(!a.is_string() && !b.is_string() && find_common_dims(c.args, 3, common),
          "an array is text, or the sizes do not broadcast");
  // An operation stays deferred, and so fuses with what is around it.
  if (const ga_op *op = operation_of(c.args(0)))
    return call_function(ga_op_name(op), ovl(expanded(a, common), expanded(b, common)));

  if (acts_like_matlab())
    return call_function("arrayfun", c.args);
  // The host makes one call with both operands, which may just as well be gpuArrays.
  if (a.dims() == b.dims() || a.numel() < 2 || b.numel() < 2)
    return c.original(c.args);
  return apply_compiled(c, 3, true, false);
}

void add_arrayfun(native_table &table) {
  table["arrayfun"] = arrayfun;
  table["bsxfun"] = bsxfun;
}

const family registered(add_arrayfun);

} // namespace

} // namespace gpuarray
