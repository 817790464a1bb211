## Runs the tests in FILE, and returns the different calls that they make of the functions it tests.
function calls = record_calls (file)
  tests = strjoin (regexp (fileread (file), '^%![^\n]*', "match", "lineanchors"), "\n");
  names = setdiff (tested_names (file, tests), left_out ());
  if (! isempty (names) && ! isempty (tests))
    copy = [tempname() ".tst"];
    fid = fopen (copy, "w");
    fputs (fid, regexprep (tests, ['(?<![\w.@])(' strjoin(names, "|") ') ?\((?!\))'],
                           'note_call(@$1, '));
    fclose (fid);
    rand ("state", 1);
    randn ("state", 1);
    evalc ("[~, ~] = test (copy, 'quiet', '/dev/null');");
    unlink (copy);
  endif
  calls = note_call ();
  [~, first] = unique (cellfun (@key, calls, "UniformOutput", false), "first");
  calls = calls(sort (first));
endfunction

function names = tested_names (file, tests)
  [~, name, extension] = fileparts (file);
  names = {name};
  if (! strcmp (extension, ".m"))
    names = unique (regexp (tests, '\<[a-z]\w*(?= ?\()', "match"));
    names = names(cellfun (@(word) exist (word, "builtin"), names) == 5);
  endif
endfunction

## Random, ill-conditioned, interactive, taking a function rather than an array, or asking about a
## class or storage that is meant to differ.
function names = left_out ()
  names = {"randi", "rng", "discrete_rnd", "empirical_rnd", "normest1", "condest", "gallery", ...
           "polygcd", "__parse_movargs__", "freqz", "freqz_plot", "periodogram", "sinetone", ...
           "polyout", "arma_rnd", "arch_rnd", "assert", "fail", "class", "isa", "sizeof", ...
           "typeinfo", "rand", "randn", "sparse", "warning", "error", "struct", "cell", "tic", ...
           "toc", "pause", "randperm", "char", "print_usage", "fftw", "svd_driver", "isobject", ...
           "format", "sprintf", "num2cell", "dblquad", "triplequad", "quad2d", "integral2", ...
           "integral3"};
endfunction

function text = key (call)
  text = sprintf ("%s %d", call.name, call.outputs);
  for argument = call.args
    a = argument{1};
    text = [text, class(a), sprintf(" %d", size (a), iscomplex (a)), ...
            sprintf(",%.17g", real (+a), imag (+a))];
  endfor
endfunction
