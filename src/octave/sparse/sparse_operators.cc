#include "sparse/sparse_operators.h"

#include "dispatch/arguments.h"
#include "sparse/sparse_value.h"

namespace gpuarray {

namespace {

using ov = octave_value;

sparse on_nonzeros(const char *row, const sparse &matrix, ga_array *scalar = nullptr) {
  return make_sparse(ga_sparse_apply, ga_op_find(row), matrix.get(), scalar);
}

// Diagonal and permutation matrices keep a result sparse, and other classes are errors.
array full_operand(const ov &value) {
  require((value.is_double_type() || value.islogical()) && !value.is_diag_matrix() &&
              !value.is_perm_matrix(),
          "the full operand is not a plain double or logical array");
  return to_array(value);
}

// The host scales the nonzeros alone, even by NaN.
ov with_scalar(ov::binary_op op, const char *row, const ov &operand, const ov &scalar) {
  const sparse matrix = to_sparse(operand);
  const array number = full_operand(scalar);
  if (op == ov::op_mul || op == ov::op_el_mul)
    return wrap(on_nonzeros("times", matrix, number));
  if (op == ov::op_div || op == ov::op_el_div)
    return wrap(on_nonzeros("rdivide", matrix, number));
  require(row && op != ov::op_el_and && op != ov::op_el_or,
          "this operator does not take a sparse matrix and a scalar on the device");
  const ov host = to_host(scalar);
  require(host.isreal() && !host.islogical() && !operand.islogical(),
          "an operand is logical, or the scalar is complex");
  require(op == ov::op_el_pow || operand.isreal(), "the sparse matrix is complex");
  require(octave::binary_op(op, ov(0.0), host).complex_value() == 0.0,
          "the operation would change the zeros of the sparse matrix");
  return wrap(on_nonzeros(row, matrix, upload(host)));
}

ov between_sparse(ov::binary_op op, const sparse &left, const sparse &right) {
  if (op == ov::op_mul)
    return wrap(make_sparse(ga_sparse_matmul, left.get(), right.get()));
  if (op == ov::op_el_mul)
    return wrap(make_sparse(ga_sparse_times, left.get(), right.get()));
  const sparse addend = op == ov::op_sub ? on_nonzeros("uminus", right) : right;
  return wrap(make_sparse(ga_sparse_plus, left.get(), addend.get()));
}

array as_full(const ov &value) {
  return value.issparse() ? make(ga_sparse_to_full, to_sparse(value).get()) : full_operand(value);
}

} // namespace

ov sparse_operator(ov::unary_op op, const char *row, const ov &operand) {
  require(op != ov::op_not, "negation would change the zeros of the sparse matrix");
  const sparse matrix = to_sparse(operand);
  return wrap(row ? on_nonzeros(row, matrix)
                  : make_sparse(ga_sparse_transpose, matrix.get(), op == ov::op_hermitian));
}

ov sparse_operator(ov::binary_op op, const char *row, const ov &left, const ov &right) {
  const bool is_sum = op == ov::op_add || op == ov::op_sub;
  const bool is_product = op == ov::op_mul || op == ov::op_el_mul;
  const ov &matrix = left.issparse() ? left : right;
  const ov &other = left.issparse() ? right : left;

  // Uploading a matrix costs more than the host's one product with it.
  require(is_sparse_gpu(left) || is_sparse_gpu(right), "the sparse matrix is on the host");
  require(!left.isempty() && !right.isempty() && matrix.numel() > 1,
          "an operand is empty, or the sparse matrix is a scalar");
  if (other.issparse()) {
    require((is_sum || is_product) && other.numel() > 1,
            "two sparse matrices can only be added, subtracted or multiplied on the device");
    return between_sparse(op, to_sparse(left), to_sparse(right));
  }
  if (is_sum) {
    require(other.numel() == 1 || other.dims() == matrix.dims(), "the operands differ in size");
    return wrap(apply(row, {as_full(left), as_full(right)}));
  }
  if (other.numel() == 1) {
    require(is_product || left.issparse(),
            "only a product takes the scalar in front of the sparse matrix");
    return with_scalar(op, row, matrix, other);
  }

  require(is_product, "this operator does not take a sparse and a full matrix on the device");
  const sparse factor = to_sparse(matrix);
  const array full = full_operand(other);
  if (op == ov::op_el_mul) {
    require(other.dims() == matrix.dims(), "the operands differ in size");
    return wrap(make_sparse(ga_sparse_times_full, factor.get(), full));
  }
  return wrap(left.issparse() ? make(ga_sparse_matmul_full, factor.get(), full)
                              : make(ga_full_matmul_sparse, full, factor.get()));
}

} // namespace gpuarray
