## Installs the built package that this file lies in, so that `pkg load gpuarray` finds it.
## It needs no compiler, only the version of Octave that the package was built for.
##
##   octave-cli gpuarray/packinfo/install.m

history_save (false);
built = fileparts (fileparts (canonicalize_file_name ([mfilename("fullpath") ".m"])));
try
  addpath (built);
  __gpuarray__ (true);
  rmpath (built);
catch failure
  error ("install: %s does not load in Octave %s: %s", built, version (), failure.message);
end_try_catch

description = fileread (fullfile (built, "packinfo", "DESCRIPTION"));
number = regexp (description, '^Version: (\S+)', "tokens", "once", "lineanchors"){1};
[prefix, ~] = pkg ("prefix");
target = fullfile (prefix, ["gpuarray-" number]);
if (is_same_file (built, target))
  error ("install: %s is the installed package", built);
endif

## Octave's copyfile passes names through a shell and a glob.
function copy_folder (from, to)
  [made, message] = mkdir (to);
  if (! made)
    error ("install: cannot create %s: %s", to, message);
  endif
  [~, status] = waitpid (nthargout (3, @popen2, "cp", {"-R", "--", [from "/."], to}));
  if (status != 0)
    error ("install: cannot copy %s to %s", from, to);
  endif
endfunction

if (! isempty (pkg ("list", "gpuarray")))
  pkg ("uninstall", "-nodeps", "gpuarray");
endif
copy_folder (built, target);
pkg ("rebuild", "gpuarray");
printf ("Installed in %s. Use it with: pkg load gpuarray\n", target);
