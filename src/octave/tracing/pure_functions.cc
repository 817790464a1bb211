#include "tracing/pure_functions.h"

#include <sstream>
#include <unordered_map>

namespace gpuarray::freezing {

namespace {

constexpr std::pair<purity, const char *> families[] = {
    {purity::by_elements, "atan2 eq ge gt hypot le lt max min minus mod ne plus rdivide rem times"},
    {purity::type_query, "class isa isbool iscell ischar iscomplex isfloat isgpuarray isinteger "
                         "islogical isnumeric isreal issparse isstruct is_function_handle"},
    {purity::size_query, "columns iscolumn isempty isfield ismatrix isrow isscalar issquare "
                         "isvector length ndims numel numfields rows size"},
    // Constants and new arrays.
    {purity::general, "I Inf J NA NaN cell colon e eps eye false flintmax gpuArray i inf intmax "
                      "intmin j linspace logspace meshgrid nan ndgrid ones pi realmax realmin true "
                      "zeros"},
    // Classes.
    {purity::general,
     "cast complex double full int16 int32 int64 int8 logical single uint16 uint32 "
     "uint64 uint8"},
    // Elements.
    {purity::general,
     "abs acos acosd acosh acot and angle arg asin asind asinh atan atan2d atand atanh besseli "
     "besselj besselk bessely beta betainc betaln bitand bitor bitshift bitxor cart2pol cart2sph "
     "cbrt ceil conj cos cosd cosh cot coth csc csch dawson deg2rad erf erfc erfcinv erfcx erfi "
     "erfinv exp expint expm1 factorial fix floor gamma gammainc gammaln gcd idivide ifelse imag "
     "isfinite isinf isnan lcm ldivide lgamma log log10 log1p log2 merge nextpow2 not nthroot or "
     "pol2cart polyval pow2 power psi rad2deg real reallog realpow realsqrt round sec sech sign "
     "signbit sin sinc sind sinh sph2cart sqrt tan tand tanh uminus xor"},
    // Lines.
    {purity::general,
     "accumarray all any bounds center corr cov cross cummax cummin cumprod cumsum cumtrapz del2 "
     "diff dot gradient histc isequal lookup mean meansq median mode movmean movsum nnz norm "
     "normalize prod range rescale sort std sum sumsq trace trapz unwrap var vecnorm zscore"},
    // Places.
    {purity::general,
     "cat circshift ctranspose diag fftshift find flip fliplr flipud hankel horzcat ifftshift "
     "ind2sub ipermute kron permute postpad prepad repelem repmat reshape rot90 shiftdim "
     "size_equal squeeze sub2ind toeplitz transpose tril triu typecast vec vertcat"},
    // Products, transforms and signals.
    {purity::general,
     "blkmm conv conv2 convn fft fft2 fftn filter filter2 ifft ifft2 ifftn interp1 "
     "interp2 interp3 interpn mrdivide mtimes pagemtimes pagetranspose"},
    // Text.
    {purity::general, "lower strcmp strcmpi strncmp strncmpi upper"},
};

} // namespace

purity purity_of(const std::string &name) {
  static const auto *const table = [] {
    auto *all = new std::unordered_map<std::string, purity>;
    for (const auto &[kind, names] : families) {
      std::istringstream words(names);
      for (std::string word; words >> word;)
        all->emplace(word, kind);
    }
    return all;
  }();
  const auto found = table->find(name);
  return found == table->end() ? purity::none : found->second;
}

} // namespace gpuarray::freezing
