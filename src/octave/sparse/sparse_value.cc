#include "sparse/sparse_value.h"

#include "dispatch/arguments.h"
#include "dispatch/fallback.h"
#include "engine/ops/sparse/interface.h"
#include "library/shortcuts.h"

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

using sender = decltype(&ga_sparse_upload);

template <typename Host> sparse upload_as(const Host &host, ga_type type, sender send) {
  const ga_shape shape = to_shape(host.dims());
  return make_sparse(send, device(), type, &shape, host.cidx(), host.ridx(), host.data());
}

array values_of(const sparse &matrix) { return retained(ga_sparse_values(matrix.get())); }

// The first position and the length of a subscript that is a run of neighbours; else no length.
std::pair<int64_t, int64_t> run_of(const octave_value &subscript, octave_idx_type extent) {
  if (is_gpu(subscript) && subscript.numel() != 1)
    return {0, 0};
  try {
    octave_idx_type first = 0;
    octave_idx_type end = 0;
    const octave::idx_vector index = subscript.index_vector();
    if (index.is_cont_range(extent, first, end) && index.extent(extent) == extent)
      return {first, end - first};
  } catch (const octave::index_exception &bad) {
    throw declined(bad.message(), true);
  }
  return {0, 0};
}

// As arguments of an .m file.
octave_value_list storable(octave_value_list subscripts) {
  for (octave_idx_type k = 0; k < subscripts.length(); k++)
    subscripts(k) =
        subscripts(k).is_magic_colon() ? octave_value(":") : subscripts(k).storable_value();
  return subscripts;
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
    return new sparse_value(upload_as(SparseMatrix(0, 0), GA_DOUBLE, ga_sparse_upload));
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
      if (idx.length() == 2) {
        const auto [first_row, height] = run_of(idx(0), rows());
        const auto [first_column, width] = run_of(idx(1), columns());
        const ga_shape shape = {2, {height, width}};
        if (height > 0 && width > 0)
          return wrap(
              make_sparse(ga_sparse_block, matrix().get(), first_row, first_column, &shape));
      }
      return compose_sparse("take", ovl(wrap(matrix())).append(storable(idx)))(0);
    } catch (const declined &reason) {
      return on_host(reason, "subsref",
                     [&](octave_value &host) { return host.index_op(gather_all(idx), resize_ok); });
    }
  }

  using gpu_value::subsref;
  octave_value subsref(const std::string &type, const std::list<octave_value_list> &idx) override {
    if (type[0] == '(')
      return gpu_value::subsref(type, idx);
    return on_host(declined("a sparse matrix can only be indexed with ()", true), "subsref",
                   [&](octave_value &host) { return host.subsref(type, idx); });
  }

  octave_value subsasgn(const std::string &type, const std::list<octave_value_list> &idx,
                        const octave_value &rhs) override {
    try {
      require(type == "(", "a sparse matrix can only be assigned to with ()");
      octave_value_list args = rhs.isnull() ? ovl(wrap(matrix())) : ovl(wrap(matrix()), rhs);
      return compose_sparse(rhs.isnull() ? "erase" : "put", args.append(storable(idx.front())))(0);
    } catch (const declined &reason) {
      std::list<octave_value_list> host_idx;
      for (const octave_value_list &level : idx)
        host_idx.push_back(gather_all(level));
      return on_host(reason, "subsasgn", [&](octave_value &host) {
        return host.assign(octave_value::op_asn_eq, type, host_idx, to_host(rhs));
      });
    }
  }

  octave_value reshape(const dim_vector &dims) const override {
    return call_function("reshape", ovl(wrap(matrix()), dims.as_array()))(0);
  }
  octave_value resize(const dim_vector &dims, bool /*fill*/) const override {
    return call_function("resize", ovl(wrap(matrix()), dims.as_array()))(0);
  }
  octave_value all(int dim) const override { return reduced("all", dim); }
  octave_value any(int dim) const override { return reduced("any", dim); }

  bool is_true() const override {
    if (isempty() || ga_numel(ga_sparse_values(matrix().get())) == 0)
      return false;
    return wrap(values_of(matrix())).is_true() && nnz() == numel();
  }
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
  octave_value reduced(const char *name, int dim) const {
    return call_function(name, dim < 0 ? ovl(wrap(matrix())) : ovl(wrap(matrix()), dim + 1))(0);
  }

  template <typename Work>
  octave_value on_host(const declined &reason, const char *name, const Work &work) const {
    return fall_back(reason, name, ovl(wrap(matrix())), [&](const octave_value_list &args) {
      octave_value host = args(0);
      return ovl(work(host));
    })(0);
  }

  sparse m_matrix;
};

sparse to_sparse_by(sender send, const octave_value &value) {
  require(value.issparse(), "the matrix is not sparse");
  if (is_gpu(value))
    return static_cast<const sparse_value &>(value.get_rep()).matrix();
  if (value.islogical())
    return upload_as(value.sparse_bool_matrix_value(), GA_BOOL, send);
  if (value.iscomplex())
    return upload_as(value.sparse_complex_matrix_value(), GA_COMPLEX_DOUBLE, send);
  return upload_as(value.sparse_matrix_value(), GA_DOUBLE, send);
}

} // namespace

octave_value wrap(sparse matrix) { return octave_value(new sparse_value(std::move(matrix))); }

sparse to_sparse(const octave_value &value) { return to_sparse_by(ga_sparse_upload, value); }

sparse to_sparse_operand(const octave_value &value) {
  return to_sparse_by(ga_sparse_upload_operand, value);
}

octave_value_list compose_sparse(const std::string &name, const octave_value_list &args,
                                 int nargout) {
  try {
    return run_stand_in("sparse", {name, args, nargout, {}});
  } catch (const declined &) {
    throw;
  } catch (const octave::execution_exception &failure) {
    const std::string identifier = failure.identifier();
    if (identifier.rfind("parallel:gpu:", 0) == 0 || identifier.rfind("gpuarray:", 0) == 0)
      throw;
    throw declined(failure.message(), true);
  }
}

bool can_upload_sparse(const octave_value &host) {
  return host.is_defined() && host.issparse() && !is_gpu(host) &&
         std::max({host.rows(), host.columns(), host.nnz()}) < INT32_MAX;
}

} // namespace gpuarray
