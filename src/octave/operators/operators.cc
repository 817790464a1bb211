#include "operators/operators.h"

#include "dispatch/fallback.h"
#include "engine/ops/linalg/interface.h"
#include "operators/matrix_operators.h"
#include "sparse/sparse_operators.h"
#include "structured/structured_operators.h"
#include "value/masked_value.h"

#include <octave/ov-typeinfo.h>

#include <iterator>
#include <vector>

namespace gpuarray {

namespace {

using ov = octave_value;

array transposed(ga_array *a) { return make(ga_transpose, a, false); }
array adjoint(ga_array *a) { return make(ga_transpose, a, true); }
array multiply(ga_array *a, ga_array *b) { return make(ga_matmul, a, b); }
array left_divide_elements(ga_array *a, ga_array *b) { return apply("rdivide", {b, a}); }

// An operator is a row of the engine's table, or else a function.
struct binary_operator {
  ov::binary_op op;
  const char *row;
  array (*function)(ga_array *, ga_array *);
};

constexpr binary_operator binary_operators[] = {
    {ov::op_add, "plus", nullptr},       {ov::op_sub, "minus", nullptr},
    {ov::op_el_mul, "times", nullptr},   {ov::op_el_div, "rdivide", nullptr},
    {ov::op_el_pow, "power", nullptr},   {ov::op_el_ldiv, nullptr, left_divide_elements},
    {ov::op_mul, nullptr, multiply},     {ov::op_div, nullptr, right_divide},
    {ov::op_ldiv, nullptr, left_divide}, {ov::op_pow, nullptr, raise_to_power},
    {ov::op_lt, "lt", nullptr},          {ov::op_le, "le", nullptr},
    {ov::op_gt, "gt", nullptr},          {ov::op_ge, "ge", nullptr},
    {ov::op_eq, "eq", nullptr},          {ov::op_ne, "ne", nullptr},
    {ov::op_el_and, "and", nullptr},     {ov::op_el_or, "or", nullptr},
};

struct unary_operator {
  ov::unary_op op;
  const char *row;
  array (*function)(ga_array *);
};

constexpr unary_operator unary_operators[] = {
    {ov::op_not, "not", nullptr},         {ov::op_uplus, "uplus", nullptr},
    {ov::op_uminus, "uminus", nullptr},   {ov::op_transpose, nullptr, transposed},
    {ov::op_hermitian, nullptr, adjoint},
};

ov borrow(const octave_base_value &value) {
  return ov(const_cast<octave_base_value *>(&value), true);
}

bool has_structure(const octave_base_value &value) {
  return value.is_diag_matrix() || value.is_perm_matrix();
}

bool is_uncounted(const octave_base_value &value) {
  return value.type_id() == gpu_value::static_type_id() &&
         static_cast<const gpu_value &>(value).uncounted();
}

constexpr bool broadcasts(const binary_operator &self) {
  return self.row || self.op == ov::op_el_ldiv;
}

// Whether OP goes by elements if those operands that are not uncounted are scalars.
bool goes_by_elements(const binary_operator &self, bool left_is_uncounted,
                      bool right_is_uncounted) {
  return broadcasts(self) || (self.op == ov::op_mul && left_is_uncounted != right_is_uncounted) ||
         (self.op == ov::op_div && !right_is_uncounted);
}

// Octave splits compound operators such as A' * B by itself. As transposes are views, nothing is
// lost.
template <std::size_t Number>
ov run_binary(const octave_base_value &left, const octave_base_value &right) {
  constexpr binary_operator self = binary_operators[Number];
  static const ga_op *const row = self.row ? ga_op_find(self.row) : nullptr;
  try {
    if (has_structure(left) || has_structure(right))
      if (const ov result = structured_operator(self.op, borrow(left), borrow(right));
          result.is_defined())
        return result;
    if ((is_uncounted(left) || is_uncounted(right)) &&
        goes_by_elements(self, is_uncounted(left), is_uncounted(right))) {
      const ov result = apply_under_mask(
          ovl(borrow(left), borrow(right)), broadcasts(self), [](const auto &args) {
            constexpr binary_operator own = binary_operators[Number];
            const array a = to_array(args(0));
            const array b = to_array(args(1));
            return wrap(row ? apply(row, {a, b}) : own.function(a, b));
          });
      if (result.is_defined())
        return result;
    }
    if (left.issparse() || right.issparse())
      return sparse_operator(self.op, borrow(left), borrow(right));
    const array a = to_array(borrow(left));
    const array b = to_array(borrow(right));
    return wrap(row ? apply(row, {a, b}) : self.function(a, b));
  } catch (const declined &reason) {
    return fall_back(reason, ov::binary_op_fcn_name(self.op), ovl(borrow(left), borrow(right)),
                     [](const octave_value_list &args) {
                       return ovl(octave::binary_op(binary_operators[Number].op, args(0), args(1)));
                     })(0);
  }
}

// But A' * A must reach the host in one piece, with one A, to come out exactly Hermitian.
template <ov::compound_binary_op Op>
ov run_turned_product(const octave_base_value &left, const octave_base_value &right) {
  constexpr bool turns_left = Op == ov::op_trans_mul || Op == ov::op_herm_mul;
  constexpr bool conjugates = Op == ov::op_herm_mul || Op == ov::op_mul_herm;
  if (left.issparse() || right.issparse() || has_structure(left) || has_structure(right)) {
    const ov turned = octave::unary_op(conjugates ? ov::op_hermitian : ov::op_transpose,
                                       borrow(turns_left ? left : right));
    return turns_left ? turned * borrow(right) : borrow(left) * turned;
  }
  constexpr auto turn = conjugates ? adjoint : transposed;
  try {
    const array a = to_array(borrow(left));
    const array b = to_array(borrow(right));
    const bool is_square = static_cast<ga_array *>(a) == b;
    const array &turned = turns_left ? a : b;
    const array factor = turn(is_square ? turned : make(ga_as_factor, turned));
    return wrap(turns_left ? multiply(factor, b) : multiply(a, factor));
  } catch (const declined &reason) {
    return fall_back(reason, "mtimes", ovl(borrow(left), borrow(right)),
                     [is_same = &left == &right](const octave_value_list &args) {
                       return ovl(octave::binary_op(Op, args(0), args(is_same ? 0 : 1)));
                     })(0);
  }
}

template <ov::compound_binary_op... Ops>
void install_turned_products(octave::type_info &types, int own) {
  (types.register_binary_op(Ops, own, own, run_turned_product<Ops>), ...);
}

template <std::size_t Number> ov run_unary(const octave_base_value &operand) {
  constexpr unary_operator self = unary_operators[Number];
  static const ga_op *const row = self.row ? ga_op_find(self.row) : nullptr;
  try {
    if (has_structure(operand))
      if (const ov result = structured_operator(self.op, borrow(operand)); result.is_defined())
        return result;
    if (row && is_uncounted(operand))
      return apply_under_mask(ovl(borrow(operand)), false, [](const auto &args) {
        return wrap(apply(row, {to_array(args(0))}));
      });
    if (operand.issparse())
      return sparse_operator(self.op, self.row, borrow(operand));
    const array a = to_array(borrow(operand));
    return wrap(row ? apply(row, {a}) : self.function(a));
  } catch (const declined &reason) {
    return fall_back(reason, ov::unary_op_fcn_name(self.op), ovl(borrow(operand)),
                     [](const octave_value_list &args) {
                       return ovl(octave::unary_op(unary_operators[Number].op, args(0)));
                     })(0);
  }
}

template <int Step> void step_in_place(octave_base_value &operand) {
  auto &value = static_cast<gpu_value &>(operand);
  value.set_data(apply("plus", {value.elements(), upload(double{Step})}));
}

bool is_large_and_uniform(const octave_base_value &host) {
  constexpr octave_idx_type large = 4096;
  const auto *bytes = static_cast<const char *>(host.mex_get_data());
  if (!bytes || host.issparse() || host.numel() < large)
    return false;
  const std::size_t size = host.byte_size() / host.numel();
  return std::equal(bytes + size, bytes + host.byte_size(), bytes);
}

// host(i) = g first moves the host array to the device. What zeros made need not be sent.
octave_base_value *move_to_device(const octave_base_value &host) {
  auto *moved = new gpu_value(is_large_and_uniform(host) ? upload_operand(borrow(host))
                                                         : upload(borrow(host)));
  moved->may_have_been_resized = true;
  return moved;
}

bool contains(const std::string &text, const char *part) {
  return text.find(part) != std::string::npos;
}

template <std::size_t... Numbers>
void install_binary(octave::type_info &types, int left, int right,
                    std::index_sequence<Numbers...>) {
  (types.register_binary_op(binary_operators[Numbers].op, left, right, run_binary<Numbers>), ...);
}

template <std::size_t... Numbers>
void install_unary(octave::type_info &types, int own, std::index_sequence<Numbers...>) {
  (types.register_unary_op(unary_operators[Numbers].op, own, run_unary<Numbers>), ...);
}

} // namespace

void install_operators(octave::type_info &types) {
  const int own = gpu_value::static_type_id();
  const auto all_binary = std::make_index_sequence<std::size(binary_operators)>();
  install_binary(types, own, own, all_binary);
  install_turned_products<ov::op_trans_mul, ov::op_herm_mul, ov::op_mul_trans, ov::op_mul_herm>(
      types, own);
  install_unary(types, own, std::make_index_sequence<std::size(unary_operators)>());
  types.register_non_const_unary_op(ov::op_incr, own, step_in_place<1>);
  types.register_non_const_unary_op(ov::op_decr, own, step_in_place<-1>);

  // Types are picked by name, as looking up some of the others aborts Octave.
  const string_vector names = types.installed_type_names();
  for (int host = 0; host < names.numel(); host++) {
    const std::string &name = names(host);
    const bool is_text = contains(name, "string");
    const bool is_numeric = contains(name, "matrix") || contains(name, "range") || name == "bool" ||
                            name == "lazy_index" ||
                            (contains(name, "scalar") && !contains(name, "struct"));
    if (!is_text && !is_numeric)
      continue;
    install_binary(types, own, host, all_binary);
    install_binary(types, host, own, all_binary);
    if (is_numeric && !contains(name, "sparse")) {
      types.register_pref_assign_conv(host, own, own);
      types.register_widening_op(host, own, move_to_device);
    }
  }
}

} // namespace gpuarray
