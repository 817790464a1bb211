// A sparse gpuArray enters a trace as the full arrays that it consists of.
#include "engine/ops/sparse/interface.h"
#include "sparse/sparse_value.h"
#include "tracing/trace_writer.h"

#include <array>

namespace gpuarray::freezing {

namespace {

using part_list = std::array<ga_array *, GA_SPARSE_PARTS>;

part_list parts_of(const octave_value &matrix) {
  part_list parts;
  ga_sparse_parts(to_sparse(matrix).get(), parts.data());
  return parts;
}

// Its size and which parts it has, and then those.
octave_value_list taken_apart(const octave_value_list &args) {
  if (!is_sparse_gpu(args(0)))
    error("the matrix is not sparse");
  RowVector outline(2 + GA_SPARSE_PARTS);
  octave_idx_type filled = 0;
  outline(filled++) = static_cast<double>(args(0).rows());
  outline(filled++) = static_cast<double>(args(0).columns());
  octave_value_list results(1);
  for (ga_array *part : parts_of(args(0))) {
    outline(filled++) = part != nullptr;
    if (part)
      results.append(wrap(retained(part)));
  }
  results(0) = outline;
  return results;
}

} // namespace

octave_value trace_writer::sparse_stand_in(const traced &matrix) {
  traced_list pieces = compute_before({matrix}, taken_apart);
  pieces.front().varies = false;
  fixed(pieces.front());
  part_list parts = parts_of(matrix.value);
  auto next = pieces.begin();
  for (ga_array *&part : parts)
    if (part)
      part = as_gpu(on_device(*++next, false)).data();
  const ga_shape shape = to_shape(matrix.value.dims());
  const octave_value made = wrap(make_sparse(ga_sparse_of_parts, &shape, parts.data()));
  m_final_checks.emplace_back([made, parts] {
    // The real matrix would never get what each replay made for its stand-in.
    if (parts_of(made) != parts)
      throw untraceable{"a sparse matrix that is used in a new way"};
  });
  return made;
}

} // namespace gpuarray::freezing
