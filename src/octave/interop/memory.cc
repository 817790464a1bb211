// What gpuBorrow, gpuWrap and the DLPack functions are made of.
#include "dispatch/arguments.h"
#include "interop/sharing.h"

#include <octave/dRowVector.h>
#include <octave/oct-map.h>

namespace gpuarray {

namespace {

array array_argument(const octave_value &value, const char *name) {
  if (!is_gpu(value))
    throw declined(std::string(name) + " must be a gpuArray, not a " + value.class_name());
  return as_gpu(value).data();
}

ga_access access_argument(const octave_value &value) {
  const std::pair<const char *, ga_access> words[] = {
      {"read", GA_READ}, {"contiguous", GA_READ_CONTIGUOUS}, {"write", GA_WRITE}};
  for (const auto &[word, access] : words)
    if (is_option(value, word))
      return access;
  throw declined(R"(ACCESS must be "read", "contiguous" or "write")");
}

RowVector row_of(const int64_t *numbers, int count) {
  RowVector row(count);
  std::copy(numbers, numbers + count, row.fortran_vec());
  return row;
}

// (g, access)
octave_value_list borrow(const octave_value_list &args) {
  array data = array_argument(args(0), "G");
  const ga_loan *loan = nullptr;
  perform(ga_borrow, data.slot(), access_argument(args(1)), &loan);
  const ga_layout &layout = loan->layout;
  const std::pair<const char *, octave_value> fields[] = {
      {"pointer", octave_value(new keeping_number(
                      layout.data, std::shared_ptr<const ga_loan>(loan, ga_give_back)))},
      {"base", as_number(loan->base)},
      {"offset", static_cast<double>(loan->offset)},
      {"size", row_of(layout.shape.dims, layout.shape.ndims)},
      {"strides", row_of(layout.strides, layout.shape.ndims)},
      {"class", ga_type_class(layout.type)},
      {"is_complex", ga_type_is_complex(layout.type)},
      {"is_contiguous", loan->is_contiguous},
      {"stream", as_number(loan->stream)}};
  octave_scalar_map result;
  for (const auto &[name, value] : fields)
    result.assign(name, value);
  return ovl(result, window_on(data));
}

std::vector<int64_t> counts_argument(const octave_value &value, const char *name) {
  try {
    return whole_numbers(value);
  } catch (const declined &) {
    throw declined(std::string(name) + " must be whole numbers");
  }
}

// (pointer, size, class, is_complex, strides, ...)
ga_layout layout_arguments(const octave_value_list &args) {
  const std::vector<int64_t> dims = counts_argument(args(1), "SIZE");
  if (dims.size() < 2 || dims.size() > GA_MAX_DIMS)
    throw declined("SIZE must have from 2 to " + std::to_string(GA_MAX_DIMS) + " elements");
  ga_shape shape = {static_cast<int>(dims.size()), {}};
  std::copy(dims.begin(), dims.end(), shape.dims);

  ga_type type = GA_DOUBLE;
  if (!args(2).is_string() || !type_of_class(args(2).string_value(), type))
    throw declined("CLASS must be the name of a numeric or logical class");
  const bool is_complex = args(3).is_true();
  if (is_complex && !ga_type_is_float(type))
    throw declined("only single and double arrays can be complex");

  ga_layout layout;
  ga_dense_layout(address_argument(args(0), "POINTER"), is_complex ? ga_type_complex(type) : type,
                  &shape, &layout);
  const std::vector<int64_t> strides = counts_argument(args(4), "Strides");
  if (!strides.empty() && strides.size() != dims.size())
    throw declined("Strides must have as many elements as SIZE");
  std::copy(strides.begin(), strides.end(), layout.strides);
  return layout;
}

// (..., deleter, context)
octave_value_list wrap_owned(const octave_value_list &args) {
  const ga_layout layout = layout_arguments(args);
  const auto deleter = reinterpret_cast<ga_deleter>(host_address_argument(args(5), "Deleter"));
  void *context = address_argument(args(6), "Context");
  return window_on(make(ga_wrap_owned, device(), &layout, deleter, context));
}

// (..., base)
octave_value_list wrap_view(const octave_value_list &args) {
  const ga_layout layout = layout_arguments(args);
  return window_on(make(ga_wrap_view, array_argument(args(5), "Base"), &layout));
}

octave_value_list wrap_borrowed(const octave_value_list &args) {
  const ga_layout layout = layout_arguments(args);
  return window_on(make(ga_wrap_borrowed, device(), &layout, nullptr, nullptr));
}

template <typename Tensor>
void *exported(ga_status (*to_tensor)(ga_array **, ga_access, Tensor **), array &data,
               ga_access access) {
  Tensor *tensor = nullptr;
  perform(to_tensor, data.slot(), access, &tensor);
  return tensor;
}

// (g, access, is_legacy)
octave_value_list to_dlpack(const octave_value_list &args) {
  array data = array_argument(args(0), "G");
  const ga_access access = access_argument(args(1));
  const void *tensor = args(2).is_true() ? exported(ga_to_legacy_dlpack, data, access)
                                         : exported(ga_to_dlpack, data, access);
  return ovl(as_number(tensor), window_on(data));
}

// (tensor, is_legacy)
octave_value_list from_dlpack(const octave_value_list &args) {
  void *tensor = host_address_argument(args(0), "TENSOR");
  if (args(1).is_true())
    return window_on(make(ga_from_legacy_dlpack, device(), static_cast<DLManagedTensor *>(tensor)));
  return window_on(make(ga_from_dlpack, device(), static_cast<DLManagedTensorVersioned *>(tensor)));
}

} // namespace

void install_memory_sharing(octave::interpreter &interpreter) {
  add_titled(interpreter, "__gpu_borrow__", "gpuBorrow", 2, borrow);
  add_titled(interpreter, "__gpu_wrap_owned__", "gpuWrap", 7, wrap_owned);
  add_titled(interpreter, "__gpu_wrap_view__", "gpuWrap", 6, wrap_view);
  add_titled(interpreter, "__gpu_wrap_borrowed__", "gpuWrap", 5, wrap_borrowed);
  add_titled(interpreter, "__gpu_to_dlpack__", "gpuToDLPack", 3, to_dlpack);
  add_titled(interpreter, "__gpu_from_dlpack__", "gpuFromDLPack", 2, from_dlpack);
}

} // namespace gpuarray
