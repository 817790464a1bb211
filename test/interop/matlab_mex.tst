## Under gpuCompatibility ("matlab"), mex takes MATLAB's spellings.

%!function text = built (code, name, body)
%!  source = ['#include "mex.h"\n' body '\nvoid mexFunction(int n, mxArray **out, int m,' ...
%!            'const mxArray **in) { out[0] = mxCreateDoubleScalar(VALUE); }\n'];
%!  text = output_of (["addpath (package); gpuCompatibility matlab;" code], {name, source});
%!endfunction

%!assert (built (["mex -largeArrayDims -O -outdir 'my out' -output seven -DSEVEN=7 " ...
%!                "CFLAGS=\"$CFLAGS -fopenmp\" 'LDFLAGS=$LDFLAGS -fopenmp' a.c\n" ...
%!                "addpath ('my out'); printf ('%d', seven ());"], "a.c",
%!               '#include <omp.h>\n#define VALUE (_OPENMP && omp_get_max_threads() ? SEVEN : 0)'), "7")

%!assert (built ("printf ('%d', mex ('-R2018a', 'CXXFLAGS=$CXXFLAGS -std=c++14', 'a.cpp'), a ());",
%!               "a.cpp", '#include <string>\n#define VALUE std::to_string(__cplusplus)[3] - 48'), "04")

%!assert (built ("try, mex a.c; catch e, printf (e.message(1:4)); end", "a.c", "#error no"), "mex:")

%!assert (built ("mex CXX=g++ 'COMPFLAGS=$COMPFLAGS /openmp' a.c; printf ('%d', a ());", "a.c",
%!               'int new = 5;\n#define VALUE new'), "5")

%!testif ; has_nvcc ()
%! assert (built ("mex a.cu; printf ('%d', a ());", "a.cu", '__global__ void k() {}\n#define VALUE 3'), "3");

%!test
%! restore = in_matlab_mode ();
%! found = mex.getCompilerConfigurations ("C++", "Selected");
%! assert ({found.Name, found.Language, isfile(found.Location)}, {"g++", "C++", true});
%! assert (any (regexp (mex.getCompilerConfigurations ("C").Version, '^\d+')));
%! both = mex.getCompilerConfigurations;
%! assert ({both.Language}, {"C", "C++"});
%! assert (any (strfind (evalc ("mex -setup C++"), found.Location)));
