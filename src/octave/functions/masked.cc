// The natives that take x(mask) or x(mask, :) without counting its elements.
#include "engine/ops/indexing/interface.h"
#include "engine/ops/special/interface.h"
#include "functions/functions.h"
#include "value/masked_value.h"
#include "versions.h"

namespace gpuarray {

namespace {

// Gives no value if the elements have to be counted after all.
using attempt = std::function<octave_value(const call &c, const handler &native)>;

octave_value run_on(const octave_value_list &args, const call &c, const handler &native) {
  return native({c.name, args, c.nargout, c.original})(0);
}

octave_value by_elements(const call &c, const handler &native) {
  return apply_under_mask(c.args, false,
                          [&](const octave_value_list &args) { return run_on(args, c, native); });
}

attempt by_elements_of(int arity) {
  return [=](const call &c, const handler &native) {
    return c.args.length() == arity ? by_elements(c, native) : octave_value();
  };
}

bool has_several(const masked_value &x) {
  bool result = false;
  perform(ga_selects_several, x.mask(), &result);
  return result;
}

// nnz or norm, to which zeros make no difference. The norm of no singles is a double.
octave_value of_all_elements(const call &c, const handler &native) {
  if (c.args.length() != 1 || c.args(0).iscomplex())
    return {};
  const masked_value &x = *uncounted(c.args(0));
  if (c.name == "norm" && (!x.is_line() || (c.args(0).is_single_type() && !has_several(x))))
    return {};
  return run_on(ovl(wrap(flattened(x.filled(0)))), c, native);
}

bool gives_column(const masked_value &x) {
  const auto is_column = [](const array &a) { return ga_shape_of(a)->dims[0] == ga_numel(a); };
  const auto is_vector = [](const array &a) { return to_dims(*ga_shape_of(a)).is_nd_vector(); };
  return x.is_line() && (is_vector(x.whole()) ? is_column(x.whole())
                                              : !is_vector(x.mask()) || is_column(x.mask()));
}

// An extremum takes its dimension after an empty argument, and has no value for no elements.
enum class reducer { plain, mean, extremum };

// Whether the result has one size and form however many elements are selected.
bool suits_any_count(reducer kind, const masked_value &x, bool has_dim) {
  // Before Octave 9, the mean of an empty row is empty.
  const bool takes_any_line = kind == reducer::plain || host::has_new_statistics || gives_column(x);
  return kind != reducer::extremum && (has_dim || (x.is_line() && takes_any_line));
}

// A reduction to which NEUTRAL makes no difference.
attempt reducing(double neutral, reducer kind = reducer::plain) {
  return [=](const call &c, const handler &native) {
    const int position = kind == reducer::extremum ? 2 : 1;
    const bool has_dim = c.args.length() == position + 1;
    if (has_dim ? is_gpu(c.args(position)) || !c.args(position).is_real_scalar() ||
                      (position == 2 && (is_gpu(c.args(1)) || !c.args(1).isempty()))
                : c.args.length() != 1)
      return kind == reducer::extremum ? by_elements_of(2)(c, native) : octave_value();
    if (c.args(0).iscomplex())
      return octave_value();
    const masked_value &x = *uncounted(c.args(0));
    const auto along = [&](const array &data, int dim) {
      const octave_value_list args = position == 2 ? ovl(wrap(data), Matrix()) : ovl(wrap(data));
      return to_array(run_on(octave_value_list(args).append(dim + 1.0), c, native));
    };
    const int open = x.open_dimension();
    const int dim = has_dim ? dim_argument(c.args, position)
                            : to_dims(*ga_shape_of(x.whole())).first_non_singleton();
    // Along rows, the array's size decides whether the host's all takes NaN as true.
    if (c.name == "all" && c.args(0).isfloat() && dim > 0 && !(x.is_line() && dim == open))
      return octave_value();
    if (open >= 0 && dim != open) {
      // The host gives an empty logical array back unreduced.
      if (kind == reducer::extremum && c.args(0).islogical() && !has_several(x))
        return octave_value();
      return select_later(along(x.whole(), dim), x.mask(), open);
    }
    if ((open < 0 && has_dim) || (kind != reducer::plain && !c.args(0).isfloat()) ||
        !(suits_any_count(kind, x, has_dim) || has_several(x)))
      return octave_value();
    const array terms = open < 0 ? flattened(x.filled(neutral)) : x.filled(neutral);
    if (kind != reducer::mean)
      return wrap(along(terms, std::max(open, 0)));
    array total;
    perform(ga_reduce, GA_SUM, terms, std::max(open, 0), total.slot(), nullptr);
    return wrap(apply("rdivide", {total, make(ga_nnz, x.mask())}));
  };
}

// accumarray (k(m), v(m) or v, [n, 1])
octave_value uncounted_accumarray(const call &c, const handler & /*native*/) {
  const masked_value *subscripts = uncounted(c.args(0));
  if (c.args.length() != 3 || !subscripts || !gives_column(*subscripts) || is_gpu(c.args(2)) ||
      c.args(2).numel() != 2)
    return {};
  const masked_value *values = uncounted(c.args(1));
  if (values ? !values->is_line() || !ga_is_same_mask(values->mask(), subscripts->mask())
             : c.args(1).numel() != 1 || !(is_gpu(c.args(1)) || can_upload(c.args(1))))
    return {};
  const std::vector<int64_t> extents = whole_numbers(c.args(2));
  if (extents[1] != 1)
    return {};
  const ga_shape shape = {2, {extents[0], 1}};
  return wrap(make(ga_accumulate_selected, subscripts->mask(), subscripts->whole(),
                   values ? values->whole() : to_array(c.args(1)), &shape));
}

// Whatever goes wrong here, the usual way gives the host's answer or error.
handler before_counting(const attempt &try_it, const handler &native) {
  return [=](const call &c) {
    bool has_uncounted = false;
    for (octave_idx_type k = 0; k < c.args.length(); k++)
      has_uncounted |= uncounted(c.args(k)) != nullptr;
    try {
      const octave_value result =
          has_uncounted && c.nargout <= 1 ? try_it(c, native) : octave_value();
      if (result.is_defined())
        return ovl(result);
    } catch (const declined &) {
    }
    return native(c);
  };
}

} // namespace

void take_uncounted_values(native_table &table) {
  std::map<std::string, attempt> attempts = {{"sum", reducing(0)},
                                             {"sumsq", reducing(0)},
                                             {"nnz", of_all_elements},
                                             {"any", reducing(0)},
                                             {"norm", of_all_elements},
                                             {"prod", reducing(1)},
                                             {"all", reducing(1)},
                                             {"mean", reducing(0, reducer::mean)},
                                             {"accumarray", uncounted_accumarray},
                                             {"angle", by_elements_of(1)}};
  for (int k = 0; k < ga_op_count(); k++)
    if (ga_op_is_public(ga_op_at(k)) && ga_op_at(k) != ga_op_find("complex") &&
        ga_op_at(k) != ga_op_find("merge"))
      attempts[ga_op_name(ga_op_at(k))] = by_elements_of(ga_op_arity(ga_op_at(k)));
  attempts["max"] = attempts["min"] = reducing(NAN, reducer::extremum);
  for (int k = 0; ga_special_name(k); k++)
    attempts[ga_special_name(k)] = by_elements;
  for (int type = 0; type < GA_TYPE_COUNT; type++)
    attempts[ga_type_class(static_cast<ga_type>(type))] = by_elements_of(1);
  for (const auto &[name, try_it] : attempts)
    table[name] = before_counting(try_it, table.at(name));
}

} // namespace gpuarray
