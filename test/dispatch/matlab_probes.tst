## Under gpuCompatibility ("matlab"), code that asks where it runs finds MATLAB and its toolbox.

%!test
%! restore = in_matlab_mode ();
%! assert ({ver().Name}, {"MATLAB", "Parallel Computing Toolbox"});
%! assert ({ver("MATLAB").Version, ver("matlab").Release}, {"24.2", "(R2024b)"});
%! assert ({version("-release"), computer("arch")}, {"2024b", "glnxa64"});
%! for name = {"parallel", "distcomp", "Distrib_Computing_Toolbox"}
%!   assert (ver (name{1}).Name, "Parallel Computing Toolbox");
%!   assert (license ("test", name{1}) && license ("checkout", name{1}));
%!   assert (license ("inuse", name{1}).feature, "distrib_computing_toolbox");
%!   assert (! verLessThan (name{1}, "6.0"));
%!   assert (isfile ([toolboxdir(name{1}) "/mexcuda.m"]));
%! endfor
%! assert (cellfun (@(v) verLessThan ("matlab", v), {"9.14", "24.2.0", "24.10", "25"}), [0 0 1 1] > 0);
%! assert (cellfun (@isMATLABReleaseOlderThan, {"R2019b", "R2024b", "R2025a"}), [0 0 1] > 0);
%! assert (fields (struct ("a", 1, "b", 2)), {"a"; "b"});
%! assert (exist ("fields") > 0);
%! assert (cellfun (@version, {"-release"}, "UniformOutput", false), {"2024b"});
%! assert (any (strfind (evalc ("ver"), "Parallel Computing Toolbox")));

## Other questions get the truth.
%!test
%! restore = in_matlab_mode ();
%! assert (isempty (ver ("images")) && ! license ("test", "Image_Toolbox"));
%! assert ({version(), ver("octave").Version, exist("OCTAVE_VERSION")},
%!         {OCTAVE_VERSION(), OCTAVE_VERSION(), 5});
%! assert (verLessThan ("octave", "99"));
%! fail ("toolboxdir ('images')", "no toolbox");
%! assert (any (strfind (nthargout (2, @failure_of, @() verLessThan ("matlab", 9)), "VERSION must be")));

## So do packages, and a function of the user's keeps its name.
%!assert (output_of (["addpath (package); addpath other; gpuCompatibility matlab; clear all;" ...
%!                    "printf ('%s,', asks (), version ('-release'), fields (struct ()))"],
%!                   {"other/packinfo/DESCRIPTION", "Name: other\n"
%!                    "other/asks.m", "function r = asks (), r = ver ()(1).Name; end"
%!                    "fields.m", "function r = fields (s), r = 'mine'; end"}), "Octave,2024b,mine,")

## Turning the switch off, or unloading the package, leaves no trace.
%!test
%! show = ["disp ({version('-release'), computer('arch'), ver()(1).Name, exist('fields')," ...
%!         "exist('ver'), exist('toolboxdir'), license('test', 'distcomp'), path()," ...
%!         "nargin('verLessThan'), size(eval ('sum (1, \"omitnan\")', '[]'))});"];
%! text = output_of (["warning off; before = evalc (fileread ('show')); addpath (package);" ...
%!                    "loaded = evalc (fileread ('show')); gpuCompatibility matlab;" ...
%!                    "held = @version; gpuCompatibility octave;" ...
%!                    "printf ('%d', strcmp (loaded, evalc (fileread ('show'))), isempty (held ('-release')));" ...
%!                    "gpuCompatibility matlab; rmpath (package);" ...
%!                    "printf ('%d', strcmp (before, evalc (fileread ('show'))));" ...
%!                    "addpath (package); printf (version ('-release'));"], {"show", show});
%! assert (text, "1112024b");

%!error <not installed.*gpuCompatibility \("matlab"\)> verLessThan ("matlab", "9.4")
%!error <undefined.*gpuCompatibility> toolboxdir ("parallel")
%!error <undefined.*gpuCompatibility> fields (struct ())
%!error <not installed$> verLessThan ("nothing", "9.4")
%!assert (any (strfind (evalc ("validateGPU ()"), 'gpuCompatibility ("matlab")')))

%!test
%! ask = ["printf ('%d', gpuDeviceCount (), gpuDeviceCount ('available'), canUseGPU ()," ...
%!        "gpuDevice ().Index, gpuDevice (1).DeviceSelected, numel (gpuDeviceTable ())," ...
%!        "parallel.gpu.GPUDevice.isAvailable (1));"];
%! assert (output_of_child (["setenv ('GPUARRAY_DEVICE', 'cpu');" ask "gpuCompatibility matlab;" ...
%!                           ask "gpuCompatibility octave;" ask]), "000010011111110000100");

## A missing GPU is not hidden.
%!assert (output_of_child (["warning off; unsetenv ('GPUARRAY_DEVICE');" ...
%!                          "setenv ('CUDA_VISIBLE_DEVICES', '-1'); gpuCompatibility matlab;" ...
%!                          "printf ('%d', gpuDeviceCount (), canUseGPU ());"]), "00")
