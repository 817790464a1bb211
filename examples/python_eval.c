/* Runs Python inside Octave's process, for python_cumsum.m.
 *
 *   number = python_eval (library, statements)
 *
 * LIBRARY is the file libpython. The number is the Python variable `result`, as a uint64.
 */
#include "mex.h"

#include <dlfcn.h>
#include <stdint.h>

static void *python;

static void *function_named(const char *name) {
  void *function = dlsym(python, name);
  if (!function)
    mexErrMsgTxt(dlerror());
  return function;
}

#define CALL(Result, name, parameters) ((Result(*) parameters)function_named(#name))

void mexFunction(int result_count, mxArray *results[], int argument_count,
                 const mxArray *arguments[]) {
  if (argument_count != 2 || !mxIsChar(arguments[0]) || !mxIsChar(arguments[1]))
    mexErrMsgTxt("takes a library and statements");
  python = dlopen(mxArrayToString(arguments[0]), RTLD_NOW | RTLD_GLOBAL);
  if (!python)
    mexErrMsgTxt(dlerror());
  CALL(void, Py_InitializeEx, (int))(0);
  if (CALL(int, PyRun_SimpleString, (const char *))(mxArrayToString(arguments[1])) != 0)
    mexErrMsgTxt("Python raised an exception");
  if (result_count == 0)
    return;

  void *module = CALL(void *, PyImport_AddModule, (const char *))("__main__");
  void *result = CALL(void *, PyObject_GetAttrString, (void *, const char *))(module, "result");
  uint64_t number =
      result ? CALL(unsigned long long, PyLong_AsUnsignedLongLong, (void *))(result) : 0;
  CALL(void, Py_DecRef, (void *))(result);
  if (CALL(void *, PyErr_Occurred, (void))()) {
    CALL(void, PyErr_Clear, (void))();
    mexErrMsgTxt("the Python variable `result` is not an address");
  }
  results[0] = mxCreateNumericMatrix(1, 1, mxUINT64_CLASS, mxREAL);
  *(uint64_t *)mxGetData(results[0]) = number;
}
