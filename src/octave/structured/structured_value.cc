#include "structured/structured_value.h"

#include "engine/ops/create/interface.h"
#include "structured/structured_indexing.h"

#include <octave/CDiagMatrix.h>
#include <octave/PermMatrix.h>
#include <octave/dColVector.h>
#include <octave/dDiagMatrix.h>
#include <octave/error.h>
#include <octave/fCDiagMatrix.h>
#include <octave/fDiagMatrix.h>

#include <algorithm>
#include <list>
#include <numeric>
#include <string>
#include <utility>

namespace gpuarray {

namespace {

array pick(const array &x, int dim, const array &positions) {
  ga_subscript subscripts[2] = {};
  subscripts[dim].kind = GA_ARRAY;
  subscripts[dim].array = positions;
  return make(ga_index, x, 2, subscripts);
}

array full_form(const structured &matrix) {
  if (!matrix.is_permutation)
    return expanded(matrix, 0);
  const auto last = static_cast<double>(matrix.columns);
  const array positions = make(ga_range, device(), GA_DOUBLE, 1.0, 1.0, last, matrix.columns);
  return make(ga_cast, apply("eq", {matrix.column, positions}), GA_DOUBLE);
}

octave_value diagonal_of_host(const octave_value &host) {
  if (host.is_single_type())
    return host.iscomplex() ? octave_value(host.float_complex_diag_matrix_value().extract_diag())
                            : octave_value(host.float_diag_matrix_value().extract_diag());
  return host.iscomplex() ? octave_value(host.complex_diag_matrix_value().extract_diag())
                          : octave_value(host.diag_matrix_value().extract_diag());
}

// The base class holds the column, which tells it the class and the complexity. After ++ or --,
// which change a value in place, it holds the full matrix instead.
class structured_value : public gpu_value {
public:
  explicit structured_value(structured matrix)
      : gpu_value(std::move(matrix.column)), m_is_permutation(matrix.is_permutation),
        m_dims(matrix.rows, matrix.columns) {}

  structured matrix() const { return {m_is_permutation, gpu_value::data(), m_dims(0), m_dims(1)}; }

  array elements() const override { return m_is_full ? gpu_value::data() : full_form(matrix()); }

  const array &data() const override {
    if (m_is_full || !has_data())
      return gpu_value::data();
    if (!m_full_form)
      m_full_form = elements();
    return m_full_form;
  }

  void set_data(array data) override {
    gpu_value::set_data(std::move(data));
    m_is_full = true;
    m_full_form = {};
  }

  octave_value gathered() const override {
    const octave_value host = download(gpu_value::data());
    if (m_is_full)
      return host;
    return m_is_permutation ? PermMatrix(host.index_vector(), false)
                            : host.diag(m_dims(0), m_dims(1));
  }

  octave_base_value *clone() const override {
    return m_is_full || !has_data() ? gpu_value::clone() : new structured_value(matrix());
  }

  bool is_diag_matrix() const override { return is_compact() && !m_is_permutation; }
  bool is_perm_matrix() const override { return is_compact() && m_is_permutation; }

  std::string type_name() const override {
    if (!is_compact())
      return gpu_value::type_name();
    if (m_is_permutation)
      return "permutation matrix";
    return std::string(is_single_type() ? "float " : "") + (iscomplex() ? "complex " : "") +
           "diagonal matrix";
  }

  dim_vector dims() const override { return m_is_full ? gpu_value::dims() : m_dims; }
  octave_idx_type numel() const override { return dims().numel(); }
  std::size_t byte_size() const override { return gpu_value::numel() * ga_type_size(type()); }

  octave_value full_value() const override { return wrap(elements()); }

  octave_value do_index_op(const octave_value_list &idx, bool resize_ok) override {
    if (is_compact() && !resize_ok)
      if (const octave_value part = index_structured(matrix(), idx); part.is_defined())
        return part;
    return full_value().index_op(idx, resize_ok);
  }

  octave_value subsasgn(const std::string &type, const std::list<octave_value_list> &idx,
                        const octave_value &rhs) override {
    if (is_diag_matrix() && type == "(")
      if (const octave_value changed =
              assign_on_diagonal(octave_value(this, true), idx.front(), rhs);
          changed.is_defined())
        return changed;
    return full_value().subsasgn(type, idx, rhs);
  }

  // Compiled code that finds this to be a diagonal or permutation matrix goes on to these.
  DiagMatrix diag_matrix_value(bool force) const override {
    return host_copy().diag_matrix_value(force);
  }
  FloatDiagMatrix float_diag_matrix_value(bool force) const override {
    return host_copy().float_diag_matrix_value(force);
  }
  ComplexDiagMatrix complex_diag_matrix_value(bool force) const override {
    return host_copy().complex_diag_matrix_value(force);
  }
  FloatComplexDiagMatrix float_complex_diag_matrix_value(bool force) const override {
    return host_copy().float_complex_diag_matrix_value(force);
  }
  PermMatrix perm_matrix_value() const override { return host_copy().perm_matrix_value(); }

private:
  bool is_compact() const { return !m_is_full && has_data(); }

  bool m_is_permutation;
  dim_vector m_dims;
  bool m_is_full = false;
  mutable array m_full_form; // For those who keep a pointer to it.
};

} // namespace

structured to_structured(const octave_value &value) {
  if (is_gpu(value))
    return static_cast<const structured_value &>(value.get_rep()).matrix();
  if (value.is_diag_matrix())
    return {false, upload(diagonal_of_host(value)), value.rows(), value.columns()};
  ColumnVector positions(value.rows());
  std::iota(positions.fortran_vec(), positions.fortran_vec() + positions.numel(), 1);
  return {true, upload(value * octave_value(positions)), value.rows(), value.rows()};
}

octave_value wrap(structured matrix) {
  if (matrix.rows == 1 && matrix.columns == 1)
    return wrap(matrix.column);
  check(ga_snapshot(matrix.column.slot()));
  return octave_value(new structured_value(std::move(matrix)));
}

octave_value wrap_diagonal(const array &values, int64_t rows, int64_t columns) {
  if (rows > 0 && columns > INT64_MAX / rows)
    error_with_id("parallel:gpu:array:pmaxsize",
                  "gpuArray: a diagonal matrix must have fewer than 2^63 elements");
  array column = resized(flattened(values), std::min(rows, columns), 1);
  // The matrix is real if its elements are, even where VALUES was made by `complex`.
  if (ga_type_is_complex(ga_type_of(column)))
    column = apply("uplus", {column});
  return wrap(structured{false, column, rows, columns});
}

octave_value wrap_permutation(const array &order) {
  return wrap(structured{true, flattened(make(ga_cast, order, GA_DOUBLE)), ga_numel(order),
                         ga_numel(order)});
}

octave_value to_gpu(const octave_value &value) {
  if (is_structured(value))
    return wrap(to_structured(value));
  return wrap(is_gpu(value) ? to_array(value) : upload(value));
}

array expanded(const structured &diagonal, double zero) {
  const ga_shape shape = to_shape(dim_vector(diagonal.rows, diagonal.columns));
  return make(ga_expand_diagonal, diagonal.column, upload(zero), &shape);
}

array inverted(const array &order) {
  array sorted;
  array positions;
  perform(ga_sort, order, 0, false, sorted.slot(), positions.slot());
  return positions;
}

array rows_of(const array &x, const array &rows) { return pick(x, 0, rows); }
array columns_of(const array &x, const array &columns) { return pick(x, 1, columns); }

array resized(const array &x, int64_t rows, int64_t columns) {
  const ga_shape shape = {2, {rows, columns}};
  return to_dims(*ga_shape_of(x)) == to_dims(shape) ? x : make(ga_resize, x, &shape);
}

array as_row(const array &x) {
  const ga_shape row = {2, {1, ga_numel(x)}};
  return make(ga_reshape, x, &row);
}

} // namespace gpuarray
