## mex with MATLAB's spellings. It is mexcuda, with the host's compiler unless a source is CUDA's.
function result = matlab_mex (varargin)
  if (nargin == 0 && nargout > 0)
    ## This is how Octave evaluates mex.getCompilerConfigurations.
    result = __gpu_mex_compilers__ (@compiler_configurations);
    return;
  endif
  try
    build (varargin);
    status = 0;
  catch failure
    message = regexprep (failure.message, '^mexcuda:', "mex:");
    if (nargout == 0)
      error (struct ("message", message, "identifier", failure.identifier));
    endif
    fprintf (stderr, "%s\n", message);
    status = 1;
  end_try_catch
  if (nargout > 0)
    result = status;
  endif
endfunction

function build (words)
  if (! (iscellstr (words) && all (cellfun ("rows", words) <= 1)))
    error ("mex: each argument must be a string");
  elseif (any (strncmp (words, "-setup", 6)))
    printf ("mex uses %s for %s.\n", struct2cell (compiler_configurations ())([5, 3],:){:});
    return;
  endif
  words = regexprep (words, '^--output$', "-output");
  ## MATLAB reads these variables only on Windows.
  words(startsWith (words, {"COMPFLAGS=", "OPTIMFLAGS=", "LINKFLAGS="})) = [];
  is_choice = startsWith (words, {"GCC=", "CC=", "CXX="});
  chosen = regexprep (words(is_choice), {'^\w+=', '^(["''])(.*)\1$'}, {"", "$2"});
  words(is_choice) = [];
  request = read_mex_arguments (words);
  if (any (endsWith (request.files, ".cu")))
    mexcuda (words{:}, strcat ("-ccbin=", chosen){:});
    return;
  endif
  request.includes(end+1:end+2) = {mexcuda("-print-include"), ...
                                   __octave_config_info__("octincludedir")};
  request.uses_nvcc = false;
  request.linker_flags(end+1:end+3) = {"-Wl,--as-needed", "-lstdc++", "-lm"};
  build_mex_file ([chosen, {"gcc"}]{1}, request);
endfunction

function list = compiler_configurations (language = "Any", ~)
  if (! (ischar (language) && any (strcmpi (language, {"Any", "C", "C++", "CPP", "Fortran"}))))
    error ('mex.getCompilerConfigurations: LANGUAGE must be "Any", "C", "C++" or "Fortran"');
  endif
  list = [configuration("C", "gcc"), configuration("C++", "g++")];
  list = list(strcmpi (language, "Any") | strcmpi (strrep (upper (language), "CPP", "C++"),
                                                   {list.Language}));
endfunction

function described = configuration (language, program)
  [status, number] = run_program ({program, "-dumpfullversion", "-dumpversion"});
  if (status != 0)
    error ("mex: the compiler %s does not run", program);
  endif
  details = struct ("CompilerExecutable", program, "CompilerFlags", "-fPIC -fexceptions",
                    "OptimizationFlags", "-O2", "DebugFlags", "-g", "LinkerExecutable", program,
                    "LinkerFlags", "-shared");
  described = struct ("Name", program, "Manufacturer", "GNU", "Language", language,
                      "Version", strtrim (number),
                      "Location", file_in_path (getenv ("PATH"), program), "ShortName", program,
                      "Priority", "A", "Details", details, "LinkerName", "", "LinkerVersion", "",
                      "MexOpt", "");
endfunction
