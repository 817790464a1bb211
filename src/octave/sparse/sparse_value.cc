#include "sparse/sparse_value.h"

#include "dispatch/arguments.h"
#include "dispatch/fallback.h"

#include <octave/oct.h>

#include <octave/lo-array-errwarn.h>
#include <octave/ov-bool-sparse.h>
#include <octave/ov-cx-sparse.h>
#include <octave/ov-re-sparse.h>

namespace gpuarray {

namespace {

// The host's own classes, made directly so that nothing is narrowed.
template <typename Host, typename Value> octave_value download_as(ga_sparse *matrix) {
  const ga_shape &shape = *ga_sparse_shape(matrix);
  Host host(shape.dims[0], shape.dims[1], ga_numel(ga_sparse_values(matrix)));
  perform(ga_sparse_download, matrix, host.xcidx(), host.xridx(), host.xdata());
  return octave_value(new Value(host));
}

template <typename Host> sparse upload_as(const Host &host, ga_type type) {
  const ga_shape shape = to_shape(host.dims());
  return make_sparse(ga_sparse_upload, device(), type, &shape, host.cidx(), host.ridx(),
                     host.data());
}

array values_of(const sparse &matrix) {
  array values;
  *values.slot() = ga_retain(ga_sparse_values(matrix.get()));
  return values;
}

// The first position and the length of a subscript that is a run of neighbours.
std::pair<int64_t, int64_t> run_of(const octave_value &subscript, octave_idx_type extent) {
  require(!is_gpu(subscript) || subscript.numel() == 1,
          "a subscript of a sparse matrix is an array on the device");
  octave_idx_type first = 0;
  octave_idx_type end = 0;
  bool is_run = false;
  try {
    const octave::idx_vector index = subscript.index_vector();
    is_run = index.is_cont_range(extent, first, end) && index.extent(extent) == extent;
  } catch (const octave::index_exception &) {
    is_run = false;
  }
  require(is_run && first < end, "a subscript of a sparse matrix is empty or not consecutive");
  return {first, end - first};
}

// The base class holds the nonzeros, which tell it the class and the complexity.
class sparse_value : public gpu_value {
public:
  explicit sparse_value(sparse matrix)
      : gpu_value(values_of(matrix)), m_matrix(std::move(matrix)) {}

  const sparse &matrix() const {
    if (!has_data())
      raise_lost_data();
    return m_matrix;
  }

  octave_value gathered() const override {
    if (islogical())
      return download_as<SparseBoolMatrix, octave_sparse_bool_matrix>(matrix().get());
    if (iscomplex())
      return download_as<SparseComplexMatrix, octave_sparse_complex_matrix>(matrix().get());
    return download_as<SparseMatrix, octave_sparse_matrix>(matrix().get());
  }

  octave_base_value *clone() const override { return new sparse_value(m_matrix); }
  octave_base_value *empty_clone() const override {
    return new sparse_value(upload_as(SparseMatrix(0, 0), GA_DOUBLE));
  }

  bool issparse() const override { return true; }

  std::string type_name() const override {
    if (!has_data())
      return gpu_value::type_name();
    return islogical()   ? "sparse bool matrix"
           : iscomplex() ? "sparse complex matrix"
                         : "sparse matrix";
  }

  dim_vector dims() const override { return to_dims(*ga_sparse_shape(m_matrix.get())); }
  octave_idx_type numel() const override { return dims().numel(); }
  octave_idx_type nnz() const override { return gpu_value::numel(); }
  octave_idx_type nzmax() const override { return std::max<octave_idx_type>(nnz(), 1); }

  // What the host's matrix takes.
  std::size_t byte_size() const override {
    return nzmax() * (ga_type_size(type()) + sizeof(octave_idx_type)) +
           (columns() + 1) * sizeof(octave_idx_type);
  }

  octave_value full_value() const override { return wrap(make(ga_sparse_to_full, matrix().get())); }

  octave_value do_index_op(const octave_value_list &idx, bool resize_ok) override {
    try {
      require(idx.length() == 2, "a sparse matrix needs two subscripts on the device");
      const auto [first_row, height] = run_of(idx(0), rows());
      const auto [first_column, width] = run_of(idx(1), columns());
      const ga_shape shape = {2, {height, width}};
      return wrap(make_sparse(ga_sparse_block, matrix().get(), first_row, first_column, &shape));
    } catch (const declined &) {
      return on_host("subsref",
                     [&](octave_value &host) { return host.index_op(gather_all(idx), resize_ok); });
    }
  }

  using gpu_value::subsref;
  octave_value subsref(const std::string &type, const std::list<octave_value_list> &idx) override {
    if (type[0] == '(')
      return gpu_value::subsref(type, idx);
    return on_host("subsref", [&](octave_value &host) { return host.subsref(type, idx); });
  }

  octave_value subsasgn(const std::string &type, const std::list<octave_value_list> &idx,
                        const octave_value &rhs) override {
    std::list<octave_value_list> host_idx;
    for (const octave_value_list &level : idx)
      host_idx.push_back(gather_all(level));
    return on_host("subsasgn", [&](octave_value &host) {
      return host.assign(octave_value::op_asn_eq, type, host_idx, to_host(rhs));
    });
  }

  octave_value reshape(const dim_vector &dims) const override {
    return on_host("reshape", [&](octave_value &host) { return host.reshape(dims); });
  }
  octave_value resize(const dim_vector &dims, bool fill) const override {
    return on_host("resize", [&](octave_value &host) { return host.resize(dims, fill); });
  }
  octave_value all(int dim) const override {
    return on_host("all", [&](octave_value &host) { return host.all(dim); });
  }
  octave_value any(int dim) const override {
    return on_host("any", [&](octave_value &host) { return host.any(dim); });
  }

  bool is_true() const override { return host_copy().is_true(); }
  octave_value fast_elem_extract(octave_idx_type n) const override {
    return host_copy().fast_elem_extract(n);
  }

  bool print_as_scalar() const override { return has_data() && (dims().all_ones() || isempty()); }
  void print_raw(std::ostream &os, bool as_read_syntax) const override {
    if (has_data())
      gathered().print_raw(os, as_read_syntax);
    else
      gpu_value::print_raw(os, as_read_syntax);
  }

private:
  template <typename Work> octave_value on_host(const char *name, const Work &work) const {
    return fall_back(name, ovl(wrap(matrix())), [&](const octave_value_list &args) {
      octave_value host = args(0);
      return ovl(work(host));
    })(0);
  }

  sparse m_matrix;
};

} // namespace

octave_value wrap(sparse matrix) { return octave_value(new sparse_value(std::move(matrix))); }

sparse to_sparse(const octave_value &value) {
  require(value.issparse(), "the matrix is not sparse");
  if (is_gpu(value))
    return static_cast<const sparse_value &>(value.get_rep()).matrix();
  if (value.islogical())
    return upload_as(value.sparse_bool_matrix_value(), GA_BOOL);
  if (value.iscomplex())
    return upload_as(value.sparse_complex_matrix_value(), GA_COMPLEX_DOUBLE);
  return upload_as(value.sparse_matrix_value(), GA_DOUBLE);
}

bool can_upload_sparse(const octave_value &host) {
  return host.is_defined() && host.issparse() && !is_gpu(host) &&
         std::max({host.rows(), host.columns(), host.nnz()}) < INT32_MAX;
}

} // namespace gpuarray
