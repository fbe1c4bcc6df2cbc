<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>Data</name>
    <message>
        <source>The build ran in a temporary environment of its own, where your torch cannot be seen.</source>
        <translation>构建在独立的临时环境中进行，那里看不到你的 torch。</translation>
    </message>
    <message>
        <source>Install torch, setuptools and wheel first, and then build without isolation</source>
        <translation>先安装 torch、setuptools 和 wheel，再关闭构建隔离进行构建</translation>
    </message>
    <message>
        <source>setup.py could not see torch, so it compiled no op. DeepSpeed then compiles each op when a run first needs it.</source>
        <translation>setup.py 看不到 torch，因此没有编译任何算子。DeepSpeed 会在运行中首次用到某个算子时再编译它。</translation>
    </message>
    <message>
        <source>{python} has no torch, which the ops are compiled against.</source>
        <translation>{python} 没有 torch，而编译算子需要它。</translation>
    </message>
    <message>
        <source>Install torch {suitableTorch}, which suits this machine</source>
        <translation>安装适合本机的 torch {suitableTorch}</translation>
    </message>
    <message>
        <source>Install torch</source>
        <translation>安装 torch</translation>
    </message>
    <message>
        <source>This Python has no torch. It must be installed before the build starts, not by the same command.</source>
        <translation>这个 Python 没有 torch。必须在构建开始之前安装它，不能用同一条命令安装。</translation>
    </message>
    <message>
        <source>torch is installed but does not import ({detail}).</source>
        <translation>torch 已安装，但无法导入（{detail}）。</translation>
    </message>
    <message>
        <source>See the whole error</source>
        <translation>查看完整的错误</translation>
    </message>
    <message>
        <source>torch itself does not load: its files are incomplete, or another version of one of its libraries is found first.</source>
        <translation>torch 本身无法加载：它的文件不完整，或者先找到了它某个库的其他版本。</translation>
    </message>
    <message>
        <source>Try without LD_LIBRARY_PATH, which can bring in another CUDA&apos;s libraries.</source>
        <translation>请去掉 LD_LIBRARY_PATH 再试，它可能引入另一个 CUDA 的库。</translation>
    </message>
    <message>
        <source>Install the newest Visual C++ Redistributable.</source>
        <translation>请安装最新的 Visual C++ 可再发行程序包。</translation>
    </message>
    <message>
        <source>Install torch again, or start afresh</source>
        <translation>重新安装 torch，或从头开始</translation>
    </message>
    <message>
        <source>These packages are missing or unsuitable, and are installed once you agree: {packages}.</source>
        <translation>以下软件包缺失或不合适，经你同意后将会安装：{packages}。</translation>
    </message>
    <message>
        <source>The environment lacks a package that setup.py needs[[, {module}]]. Without build isolation, nothing supplies it.</source>
        <translation>环境缺少 setup.py 需要的软件包[[ {module}]]。关闭构建隔离后，它不会被自动提供。</translation>
    </message>
    <message>
        <source>Install the build&apos;s packages</source>
        <translation>安装构建所需的软件包</translation>
    </message>
    <message>
        <source>The build ran in a temporary environment of its own, where neither {module} nor torch can be seen.</source>
        <translation>构建在独立的临时环境中进行，那里既看不到 {module}，也看不到 torch。</translation>
    </message>
    <message>
        <source>Install them first, and then build without isolation</source>
        <translation>先安装它们，再关闭构建隔离进行构建</translation>
    </message>
    <message>
        <source>DeepSpeed needs py-cpuinfo to choose the processor&apos;s instructions, and setup.py runs before pip installs it.</source>
        <translation>DeepSpeed 需要 py-cpuinfo 来选择处理器指令，而 setup.py 在 pip 安装它之前就已运行。</translation>
    </message>
    <message>
        <source>Install it first</source>
        <translation>先安装它</translation>
    </message>
    <message>
        <source>The package {module} is not installed for this Python.</source>
        <translation>这个 Python 没有安装软件包 {module}。</translation>
    </message>
    <message>
        <source>Install it</source>
        <translation>安装它</translation>
    </message>
    <message>
        <source>{python} has no {title}.</source>
        <translation>{python} 没有 {title}。</translation>
    </message>
    <message>
        <source>Build and install it</source>
        <translation>构建并安装它</translation>
    </message>
    <message>
        <source>This Python has no DeepSpeed. It may have gone into another environment.</source>
        <translation>这个 Python 没有 DeepSpeed。它可能被装进了另一个环境。</translation>
    </message>
    <message>
        <source>The ninja build tool was not found. It is not installed, or the environment&apos;s programs are not on PATH.</source>
        <translation>找不到构建工具 ninja。它尚未安装，或者环境中的程序不在 PATH 上。</translation>
    </message>
    <message>
        <source>Activate the environment. For several nodes, add PATH to .deepspeed_env.</source>
        <translation>请激活该环境。多节点运行时，请把 PATH 加入 .deepspeed_env。</translation>
    </message>
    <message>
        <source>torch found no ninja, and compiled one file at a time.</source>
        <translation>torch 没有找到 ninja，只能逐个编译文件。</translation>
    </message>
    <message>
        <source>The cmake on PATH is the launcher of PyPI&apos;s cmake package, which cannot run inside pip&apos;s isolated build.</source>
        <translation>PATH 上的 cmake 是 PyPI 的 cmake 包的启动器，它无法在 pip 的隔离构建中运行。</translation>
    </message>
    <message>
        <source>Install ninja ready-made, so that nothing needs cmake</source>
        <translation>安装预编译的 ninja，这样就不需要 cmake</translation>
    </message>
    <message>
        <source>Leave out --global-option, which makes pip compile every package.</source>
        <translation>请去掉 --global-option，它会让 pip 编译每一个软件包。</translation>
    </message>
    <message>
        <source>Or remove the launcher</source>
        <translation>或者删除该启动器</translation>
    </message>
    <message>
        <source>build_ext -j compiled several ops side by side, and they mixed up each other&apos;s flags and objects.</source>
        <translation>build_ext -j 同时编译了多个算子，它们的编译选项和目标文件互相混淆了。</translation>
    </message>
    <message>
        <source>Leave out --global-option and -j, and delete the folder build. ninja is the safe way to be fast</source>
        <translation>去掉 --global-option 和 -j，并删除 build 文件夹。用 ninja 提速才是安全的</translation>
    </message>
    <message>
        <source>torch&apos;s build helpers do not import with this setuptools ({detail}).</source>
        <translation>torch 的构建辅助模块在这个 setuptools 下无法导入（{detail}）。</translation>
    </message>
    <message>
        <source>Install an older one</source>
        <translation>安装较旧的版本</translation>
    </message>
    <message>
        <source>This torch&apos;s build helpers use a part of setuptools that newer releases have removed.</source>
        <translation>这个 torch 的构建辅助模块用到了新版 setuptools 已移除的部分。</translation>
    </message>
    <message>
        <source>Install an older setuptools</source>
        <translation>安装较旧的 setuptools</translation>
    </message>
    <message>
        <source>Or update torch.</source>
        <translation>或者升级 torch。</translation>
    </message>
    <message>
        <source>DeepSpeed and pydantic do not go together: releases before 0.11.2 need pydantic 1, and those from 0.15 on need pydantic 2.</source>
        <translation>DeepSpeed 与 pydantic 不匹配：0.11.2 之前的版本需要 pydantic 1，0.15 及之后的版本需要 pydantic 2。</translation>
    </message>
    <message>
        <source>Keep an old DeepSpeed, with the pydantic of its time</source>
        <translation>保留旧版 DeepSpeed，搭配同期的 pydantic</translation>
    </message>
    <message>
        <source>Install pydantic 2</source>
        <translation>安装 pydantic 2</translation>
    </message>
    <message>
        <source>Or update both</source>
        <translation>或者两者都升级</translation>
    </message>
    <message>
        <source>Install numpy 1</source>
        <translation>安装 numpy 1</translation>
    </message>
    <message>
        <source>The C headers of Python {version} are missing: there is no Python.h in {path}.</source>
        <translation>缺少 Python {version} 的 C 头文件：{path} 中没有 Python.h。</translation>
    </message>
    <message>
        <source>The compiler cannot find the C headers of Python[[ {pythonVersion}]]. A system&apos;s Python has them in a package of their own.</source>
        <translation>编译器找不到 Python[[ {pythonVersion}]] 的 C 头文件。系统自带的 Python 把它们放在单独的软件包中。</translation>
    </message>
    <message>
        <source>This torch has no C++ headers in {path}. Slimmed container images often lack them.</source>
        <translation>这个 torch 在 {path} 中没有 C++ 头文件。精简过的容器镜像常常缺少它们。</translation>
    </message>
    <message>
        <source>Install torch {torch} again</source>
        <translation>重新安装 torch {torch}</translation>
    </message>
    <message>
        <source>The compiler cannot find torch&apos;s own C++ headers. Slimmed container images often lack them.</source>
        <translation>编译器找不到 torch 自带的 C++ 头文件。精简过的容器镜像常常缺少它们。</translation>
    </message>
    <message>
        <source>The wheel is for another Python version or system, which its name gives: cp311 is Python 3.11.</source>
        <translation>该 wheel 适用于另一个 Python 版本或系统，从文件名可以看出：cp311 即 Python 3.11。</translation>
    </message>
    <message>
        <source>See which tags this Python takes, and get that wheel</source>
        <translation>查看这个 Python 接受哪些标签，再获取相应的 wheel</translation>
    </message>
    <message>
        <source>torch {torch} has no CUDA support, so no op can be built for the GPU.</source>
        <translation>torch {torch} 不支持 CUDA，因此无法为 GPU 构建任何算子。</translation>
    </message>
    <message>
        <source>Build for the CPU</source>
        <translation>为 CPU 构建</translation>
    </message>
    <message>
        <source>Install a CUDA build of torch.</source>
        <translation>请安装 CUDA 版的 torch。</translation>
    </message>
    <message>
        <source>This torch is built without CUDA, as PyPI&apos;s is for Windows.</source>
        <translation>这个 torch 不含 CUDA，PyPI 上的 Windows 版就是如此。</translation>
    </message>
    <message>
        <source>Install torch again from PyTorch&apos;s own index for your CUDA version.</source>
        <translation>请从 PyTorch 官方索引重新安装与你的 CUDA 版本对应的 torch。</translation>
    </message>
    <message>
        <source>This machine has a GPU, but torch {torch} has no CUDA support and will not use it.</source>
        <translation>本机有 GPU，但 torch {torch} 不支持 CUDA，不会使用它。</translation>
    </message>
    <message>
        <source>Make a new environment with a suitable torch</source>
        <translation>新建一个带有合适 torch 的环境</translation>
    </message>
    <message>
        <source>It needs a CUDA build of torch.</source>
        <translation>它需要 CUDA 版的 torch。</translation>
    </message>
    <message>
        <source>torch {torch} is built for AMD&apos;s ROCm, and Opwright builds only for CUDA and the CPU.</source>
        <translation>torch {torch} 是为 AMD ROCm 构建的，而 Opwright 只为 CUDA 和 CPU 构建。</translation>
    </message>
    <message>
        <source>It needs torch {from} or newer.</source>
        <translation>它需要 torch {from} 或更新的版本。</translation>
    </message>
    <message>
        <source>List the interpreters on this machine</source>
        <translation>列出本机的解释器</translation>
    </message>
    <message>
        <source>{path} starts, but could not describe itself ({detail}).</source>
        <translation>{path} 可以启动，但无法给出自身信息（{detail}）。</translation>
    </message>
    <message>
        <source>{python} cannot make virtual environments, because its venv or ensurepip module is missing.</source>
        <translation>{python} 无法创建虚拟环境，因为缺少 venv 或 ensurepip 模块。</translation>
    </message>
    <message>
        <source>Install the module</source>
        <translation>安装该模块</translation>
    </message>
    <message>
        <source>Or name another interpreter with --python.</source>
        <translation>或者用 --python 指定另一个解释器。</translation>
    </message>
    <message>
        <source>{python} has no pip, and uv was not found either.</source>
        <translation>{python} 没有 pip，也没有找到 uv。</translation>
    </message>
    <message>
        <source>Give it pip</source>
        <translation>为它安装 pip</translation>
    </message>
    <message>
        <source>{python} belongs to the system or to a tool, and packages must not be installed into it.</source>
        <translation>{python} 属于系统或某个工具，不应向其中安装软件包。</translation>
    </message>
    <message>
        <source>Make a new environment from it</source>
        <translation>以它为基础新建环境</translation>
    </message>
    <message>
        <source>You cannot write to {path}, so nothing can be installed there.</source>
        <translation>你没有 {path} 的写入权限，因此无法在那里安装任何内容。</translation>
    </message>
    <message>
        <source>This Python belongs to the system, which lets no packages be installed into it.</source>
        <translation>这个 Python 属于系统，系统不允许向其中安装软件包。</translation>
    </message>
    <message>
        <source>Or download deepspeed-{release}.tar.gz elsewhere and pass it with --source.</source>
        <translation>或者在别处下载 deepspeed-{release}.tar.gz，再用 --source 传入。</translation>
    </message>
    <message>
        <source>The cache has a copy from other index settings. If that one will do, use --source {copy}.</source>
        <translation>缓存中有一份来自其他索引设置的副本。如果它可用，请使用 --source {copy}。</translation>
    </message>
    <message>
        <source>Your package index could not be reached[[ to install {what}]].</source>
        <translation>无法连接你的软件包索引[[以安装 {what}]]。</translation>
    </message>
    <message>
        <source>Choose another release with --deepspeed.</source>
        <translation>请用 --deepspeed 选择另一个版本。</translation>
    </message>
    <message>
        <source>The download of {detail} is damaged.</source>
        <translation>下载的 {detail} 已损坏。</translation>
    </message>
    <message>
        <source>Try again. If it stays damaged, your mirror&apos;s copy is bad: pass a good one with --source.</source>
        <translation>请重试。如果仍然损坏，说明镜像站的副本有问题：请用 --source 传入完好的文件。</translation>
    </message>
    <message>
        <source>Installing {what} failed: {detail}</source>
        <translation>安装 {what} 失败：{detail}</translation>
    </message>
    <message>
        <source>The log has the installer&apos;s full output.</source>
        <translation>日志中有安装程序的完整输出。</translation>
    </message>
    <message>
        <source>No CUDA toolkit was found. torch brings CUDA&apos;s libraries, but not its compiler, nvcc.</source>
        <translation>没有找到 CUDA 工具包。torch 带有 CUDA 的库，但不带它的编译器 nvcc。</translation>
    </message>
    <message>
        <source>No CUDA toolkit was found. The driver and torch bring CUDA&apos;s libraries, but not its compiler, nvcc.</source>
        <translation>没有找到 CUDA 工具包。驱动和 torch 带有 CUDA 的库，但不带它的编译器 nvcc。</translation>
    </message>
    <message>
        <source>DeepSpeed {release} looks for nvcc whenever it is imported on a machine with a GPU, and this toolkit is in Opwright&apos;s cache.</source>
        <translation>在有 GPU 的机器上，DeepSpeed {release} 每次导入都会查找 nvcc，而这个工具包位于 Opwright 的缓存中。</translation>
    </message>
    <message>
        <source>Use DeepSpeed 0.19.5 or newer, or keep the cache and name the toolkit</source>
        <translation>使用 DeepSpeed 0.19.5 或更新的版本，或者保留缓存并指明该工具包</translation>
    </message>
    <message>
        <source>CUDA_HOME is {home}, which has no bin/nvcc, and no other toolkit was found.</source>
        <translation>CUDA_HOME 是 {home}，其中没有 bin/nvcc，也没有找到其他工具包。</translation>
    </message>
    <message>
        <source>CUDA_HOME names a folder without bin/nvcc: a run-time image, conda&apos;s cudatoolkit, or a list of folders in place of one.</source>
        <translation>CUDA_HOME 指向的文件夹没有 bin/nvcc：可能是运行时镜像、conda 的 cudatoolkit，或者填写了多个文件夹。</translation>
    </message>
    <message>
        <source>{path} is not a CUDA toolkit: it has no working bin/nvcc.</source>
        <translation>{path} 不是 CUDA 工具包：其中没有可用的 bin/nvcc。</translation>
    </message>
    <message>
        <source>List the toolkits on this machine</source>
        <translation>列出本机的工具包</translation>
    </message>
    <message>
        <source>torch is built for CUDA {wanted}, but the toolkit in {root} is CUDA {cuda}. Their major versions must match.</source>
        <translation>torch 是为 CUDA {wanted} 构建的，但 {root} 中的工具包是 CUDA {cuda}。两者的主版本号必须一致。</translation>
    </message>
    <message>
        <source>Replace torch with {toolkitsTorch}, which suits this toolkit</source>
        <translation>把 torch 换成适合该工具包的 {toolkitsTorch}</translation>
    </message>
    <message>
        <source>The CUDA toolkit[[ is {cuda} and]] differs from the CUDA that torch was built for[[, {wanted}]]. The version that nvidia-smi shows plays no part.</source>
        <translation>CUDA 工具包[[（{cuda}）]]与构建 torch 所用的 CUDA[[（{wanted}）]]不同。nvidia-smi 显示的版本与此无关。</translation>
    </message>
    <message>
        <source>Or install the torch that is built for the toolkit&apos;s version.</source>
        <translation>或者安装为该工具包版本构建的 torch。</translation>
    </message>
    <message>
        <source>If only the minor versions differ, skip DeepSpeed&apos;s check</source>
        <translation>如果只是次版本号不同，可以跳过 DeepSpeed 的检查</translation>
    </message>
    <message>
        <source>torch is built for CUDA {wanted} and the toolkit is CUDA {cuda}. A different minor version is fine.</source>
        <translation>torch 是为 CUDA {wanted} 构建的，工具包是 CUDA {cuda}。次版本号不同没有关系。</translation>
    </message>
    <message>
        <source>The toolkit and torch&apos;s CUDA differ only in their minor version. That is harmless.</source>
        <translation>工具包与 torch 的 CUDA 只有次版本号不同。这没有影响。</translation>
    </message>
    <message>
        <source>The CUDA toolkit in {root} has no {header}.</source>
        <translation>{root} 中的 CUDA 工具包没有 {header}。</translation>
    </message>
    <message>
        <source>NCCL&apos;s header, nccl.h, was not found.</source>
        <translation>没有找到 NCCL 的头文件 nccl.h。</translation>
    </message>
    <message>
        <source>Install NCCL&apos;s development package, or add the folder that has nccl.h to CPATH.</source>
        <translation>请安装 NCCL 的开发包，或把 nccl.h 所在的文件夹加入 CPATH。</translation>
    </message>
    <message>
        <source>The compiler cannot find CUDA&apos;s [[{header} ]]header. The toolkit in use is incomplete, as conda&apos;s nvcc is on its own.</source>
        <translation>编译器找不到 CUDA 的头文件[[ {header}]]。所用的工具包不完整，单独安装的 conda nvcc 就是如此。</translation>
    </message>
    <message>
        <source>The CUDA toolkit in {root} has no library for {library}.</source>
        <translation>{root} 中的 CUDA 工具包没有 {library} 的库。</translation>
    </message>
    <message>
        <source>The linker cannot find CUDA&apos;s [[lib{library} ]]library. conda keeps it in lib where the build looks in lib64, and NVIDIA&apos;s wheels have only a numbered file.</source>
        <translation>链接器找不到 CUDA 的库[[ lib{library}]]。conda 把它放在 lib 中，而构建在 lib64 中查找；NVIDIA 的 wheel 则只有带版本号的文件。</translation>
    </message>
    <message>
        <source>Add the folder that has lib{library}.so to LIBRARY_PATH. libcuda.so is in the toolkit&apos;s stubs folder.</source>
        <translation>请把 lib{library}.so 所在的文件夹加入 LIBRARY_PATH。libcuda.so 在工具包的 stubs 文件夹中。</translation>
    </message>
    <message>
        <source>Install the whole toolkit.</source>
        <translation>请安装完整的工具包。</translation>
    </message>
    <message>
        <source>A CUDA library that the op needs[[, {library},]] is not where the system looks for libraries.</source>
        <translation>算子需要的某个 CUDA 库[[（{library}）]]不在系统查找库的位置。</translation>
    </message>
    <message>
        <source>Add the CUDA toolkit&apos;s lib64 folder to LD_LIBRARY_PATH. libcuda comes with the NVIDIA driver instead.</source>
        <translation>请把 CUDA 工具包的 lib64 文件夹加入 LD_LIBRARY_PATH。libcuda 则随 NVIDIA 驱动提供。</translation>
    </message>
    <message>
        <source>If its number is not that of torch&apos;s CUDA, the op was built for another torch</source>
        <translation>如果它的版本号与 torch 的 CUDA 不同，说明算子是为另一个 torch 构建的</translation>
    </message>
    <message>
        <source>The CUDA toolkit in {root} has no usable cuFile, which only GPU-to-disk transfers need.</source>
        <translation>{root} 中的 CUDA 工具包没有可用的 cuFile，只有 GPU 到磁盘的传输才需要它。</translation>
    </message>
    <message>
        <source>DeepSpeed&apos;s test for GPUDirect Storage could not link cuFile. That is harmless unless you use the gds op, and is not why anything else failed.</source>
        <translation>DeepSpeed 对 GPUDirect Storage 的测试无法链接 cuFile。除非你使用 gds 算子，否则没有影响，它也不是其他失败的原因。</translation>
    </message>
    <message>
        <source>Leave gds out</source>
        <translation>不构建 gds</translation>
    </message>
    <message>
        <source>If you need it, use a Python that is not conda&apos;s: conda&apos;s linker does not see the system&apos;s libraries.</source>
        <translation>如果需要它，请使用不是来自 conda 的 Python：conda 的链接器看不到系统的库。</translation>
    </message>
    <message>
        <source>The gds op cannot be built, as DeepSpeed&apos;s test could not link cuFile.</source>
        <translation>无法构建 gds 算子，因为 DeepSpeed 的测试无法链接 cuFile。</translation>
    </message>
    <message>
        <source>The nvcc in {root} cannot compile a small kernel with {compiler}: {detail}</source>
        <translation>{root} 中的 nvcc 无法配合 {compiler} 编译一个小内核：{detail}</translation>
    </message>
    <message>
        <source>Or name an older compiler with --compiler.</source>
        <translation>或者用 --compiler 指定较旧的编译器。</translation>
    </message>
    <message>
        <source>The parts of this CUDA toolkit are of different versions, or one is missing.</source>
        <translation>这个 CUDA 工具包各部分的版本不一致，或者缺少某个部分。</translation>
    </message>
    <message>
        <source>CUDA {cuda} is too old for the C++ that this torch and {title} are written in.</source>
        <translation>CUDA {cuda} 太旧，不支持这个 torch 和 {title} 所用的 C++ 标准。</translation>
    </message>
    <message>
        <source>CUDA {cuda} does not know the GPU architecture {arch}. It compiles for {known}.</source>
        <translation>CUDA {cuda} 不认识 GPU 架构 {arch}。它能编译的架构是 {known}。</translation>
    </message>
    <message>
        <source>Check the number, or use a newer toolkit and a torch built for it.</source>
        <translation>请检查该数字，或者使用较新的工具包以及为它构建的 torch。</translation>
    </message>
    <message>
        <source>This nvcc is older than the GPU architecture[[ {arch}]]. 8.6 needs CUDA 11.1, 8.9 and 9.0 need 11.8, and 10.0 and 12.0 need 12.8.</source>
        <translation>这个 nvcc 比 GPU 架构[[ {arch} ]]更旧。8.6 需要 CUDA 11.1，8.9 和 9.0 需要 11.8，10.0 和 12.0 需要 12.8。</translation>
    </message>
    <message>
        <source>For now, build for an older architecture with +PTX</source>
        <translation>暂时为较旧的架构构建，并加上 +PTX</translation>
    </message>
    <message>
        <source>CUDA {cuda} no longer compiles for the GPU architecture {arch}. It compiles for {known}.</source>
        <translation>CUDA {cuda} 已不再支持 GPU 架构 {arch}。它能编译的架构是 {known}。</translation>
    </message>
    <message>
        <source>Leave that architecture out, or use an older toolkit and a torch built for it.</source>
        <translation>请去掉该架构，或者使用较旧的工具包以及为它构建的 torch。</translation>
    </message>
    <message>
        <source>This nvcc no longer compiles for the GPU architecture[[ {arch}]]. CUDA 13 starts at 7.5, and CUDA 12 at 5.0.</source>
        <translation>这个 nvcc 已不再支持该 GPU 架构[[ {arch}]]。CUDA 13 从 7.5 起，CUDA 12 从 5.0 起。</translation>
    </message>
    <message>
        <source>Name only your GPUs&apos; architectures, such as</source>
        <translation>只指定你的 GPU 的架构，例如</translation>
    </message>
    <message>
        <source>For a GPU that old, use an older toolkit and a torch built for it.</source>
        <translation>对于这么旧的 GPU，请使用较旧的工具包以及为它构建的 torch。</translation>
    </message>
    <message>
        <source>DeepSpeed {release} misreads the GPU architecture {arch}.</source>
        <translation>DeepSpeed {release} 会误读 GPU 架构 {arch}。</translation>
    </message>
    <message>
        <source>Use DeepSpeed 0.16.4 or newer.</source>
        <translation>请使用 DeepSpeed 0.16.4 或更新的版本。</translation>
    </message>
    <message>
        <source>DeepSpeed before 0.16.4 misreads the architectures from 10.0 on, such as those of B200 and RTX 50 cards.</source>
        <translation>0.16.4 之前的 DeepSpeed 会误读 10.0 及以上的架构，例如 B200 和 RTX 50 系列显卡。</translation>
    </message>
    <message>
        <source>These GPUs also need CUDA 12.8 and a torch built for it.</source>
        <translation>这些 GPU 还需要 CUDA 12.8 以及为它构建的 torch。</translation>
    </message>
    <message>
        <source>This torch does not know the GPU architecture[[ {arch}]]. Container images often preset it in TORCH_CUDA_ARCH_LIST.</source>
        <translation>这个 torch 不认识该 GPU 架构[[ {arch}]]。容器镜像常常在 TORCH_CUDA_ARCH_LIST 中预设了它。</translation>
    </message>
    <message>
        <source>Use a newer torch, or an older architecture with +PTX.</source>
        <translation>请使用较新的 torch，或者使用较旧的架构并加上 +PTX。</translation>
    </message>
    <message>
        <source>Name only architectures that it knows, such as</source>
        <translation>只指定它认识的架构，例如</translation>
    </message>
    <message>
        <source>DeepSpeed[[ {release}]] cannot read the letter in the GPU architecture[[ {arch}]].</source>
        <translation>DeepSpeed[[ {release}]] 无法解析 GPU 架构[[ {arch} ]]中的字母。</translation>
    </message>
    <message>
        <source>Leave the letter out, also in TORCH_CUDA_ARCH_LIST.</source>
        <translation>请去掉该字母，TORCH_CUDA_ARCH_LIST 中也要去掉。</translation>
    </message>
    <message>
        <source>[[{op}: ]]The compiled code has nothing for this GPU&apos;s architecture. It was built elsewhere or taken from a cache, or torch is older than the GPU.</source>
        <translation>[[{op}：]]编译出的代码不包含这块 GPU 的架构。它是在别处构建的或取自缓存，或者 torch 比 GPU 更旧。</translation>
    </message>
    <message>
        <source>See whether torch itself covers the GPU</source>
        <translation>查看 torch 本身是否支持该 GPU</translation>
    </message>
    <message>
        <source>This torch has no code for the GPU[[ of architecture {arch}]], so its first kernel will fail.</source>
        <translation>这个 torch 没有适用于该 GPU[[（架构 {arch}）]]的代码，因此第一个内核就会失败。</translation>
    </message>
    <message>
        <source>Install a torch that is built for a newer CUDA. RTX 50 cards need 12.8.</source>
        <translation>请安装为较新 CUDA 构建的 torch。RTX 50 系列显卡需要 12.8。</translation>
    </message>
    <message>
        <source>The chosen architectures do not cover this machine&apos;s {gpu}, so the ops could not run on it.</source>
        <translation>所选架构不包含本机的 {gpu}，算子将无法在它上面运行。</translation>
    </message>
    <message>
        <source>Build for {archWithGpus}</source>
        <translation>为 {archWithGpus} 构建</translation>
    </message>
    <message>
        <source>Use &apos;opwright build&apos; for a wheel that is meant for other machines.</source>
        <translation>如果 wheel 是给其他机器用的，请使用“opwright build”。</translation>
    </message>
    <message>
        <source>torch {torch} has no code for this machine&apos;s {gpu}, which has architecture {arch}.</source>
        <translation>torch {torch} 没有适用于本机 {gpu}（架构 {arch}）的代码。</translation>
    </message>
    <message>
        <source>It needs a GPU of architecture {oldest} or newer; the newest chosen is {arch}.</source>
        <translation>它需要架构 {oldest} 或更新的 GPU；所选架构中最新的是 {arch}。</translation>
    </message>
    <message>
        <source>The GPU is too old for this op[[, {op}]]. Those of Inference v2 and fp_quantizer need architecture 8.0, as in an A100 or RTX 30 card.</source>
        <translation>GPU 对这个算子[[（{op}）]]来说太旧。Inference v2 的算子和 fp_quantizer 需要 8.0 架构，例如 A100 或 RTX 30 系列显卡。</translation>
    </message>
    <message>
        <source>Leave the op out, or use a newer GPU.</source>
        <translation>请去掉该算子，或使用较新的 GPU。</translation>
    </message>
    <message>
        <source>Its kernels come from deepspeed-kernels, which has them only for GPU architectures before 9.0.</source>
        <translation>它的内核来自 deepspeed-kernels，而后者只提供 9.0 之前的 GPU 架构。</translation>
    </message>
    <message>
        <source>This machine has no GPU to show which architectures to build for.</source>
        <translation>本机没有 GPU，无法得知要为哪些架构构建。</translation>
    </message>
    <message>
        <source>Ask a machine that has them</source>
        <translation>在装有这些 GPU 的机器上查询</translation>
    </message>
    <message>
        <source>No GPU was visible, as in docker build, CI or on a login node, so nothing said what to build for.</source>
        <translation>没有可见的 GPU（如在 docker build、CI 或登录节点上），因此无从得知要为哪些架构构建。</translation>
    </message>
    <message>
        <source>Build a wheel for the GPUs that will run it</source>
        <translation>为将要运行它的 GPU 构建 wheel</translation>
    </message>
    <message>
        <source>Name their architectures</source>
        <translation>指定它们的架构</translation>
    </message>
    <message>
        <source>And keep DeepSpeed from falling back to the CPU</source>
        <translation>并防止 DeepSpeed 退回到 CPU</translation>
    </message>
    <message>
        <source>If it failed on import, update DeepSpeed, or do not import it while building the image.</source>
        <translation>如果是在导入时失败，请升级 DeepSpeed，或者不要在构建镜像时导入它。</translation>
    </message>
    <message>
        <source>The ops are built for the CPU although this machine has a GPU. DeepSpeed ignores them when it uses the GPU.</source>
        <translation>本机有 GPU，但算子是为 CPU 构建的。DeepSpeed 使用 GPU 时会忽略它们。</translation>
    </message>
    <message>
        <source>Build for the GPU</source>
        <translation>为 GPU 构建</translation>
    </message>
    <message>
        <source>Or make DeepSpeed use them</source>
        <translation>或者让 DeepSpeed 使用它们</translation>
    </message>
    <message>
        <source>DeepSpeed saw no GPU and fell back to the CPU, where the GPU&apos;s ops do not exist and its own one needs Intel&apos;s oneCCL.</source>
        <translation>DeepSpeed 没有看到 GPU，退回到了 CPU；那里没有 GPU 的算子，而 CPU 自己的算子需要 Intel oneCCL。</translation>
    </message>
    <message>
        <source>For a GPU, make it visible (docker run --gpus all), use a CUDA build of torch, and choose it</source>
        <translation>要用 GPU，请让它可见（docker run --gpus all），使用 CUDA 版的 torch，并选定它</translation>
    </message>
    <message>
        <source>For the CPU, leave out the GPU&apos;s ops and oneCCL&apos;s</source>
        <translation>要用 CPU，请去掉 GPU 的算子和 oneCCL 的算子</translation>
    </message>
    <message>
        <source>The ops are built for {built}, but on this machine DeepSpeed picks {detected} and then ignores them.</source>
        <translation>算子是为 {built} 构建的，但 DeepSpeed 在本机会选择 {detected}，从而忽略它们。</translation>
    </message>
    <message>
        <source>To use them here, set</source>
        <translation>要在本机使用它们，请设置</translation>
    </message>
    <message>
        <source>The NVIDIA driver {driver} cannot run torch&apos;s CUDA {cuda}, which needs {oldest} or newer.</source>
        <translation>NVIDIA 驱动 {driver} 无法运行 torch 的 CUDA {cuda}，后者需要 {oldest} 或更新的驱动。</translation>
    </message>
    <message>
        <source>Update the driver, or use a torch built for an older CUDA.</source>
        <translation>请升级驱动，或使用为较旧 CUDA 构建的 torch。</translation>
    </message>
    <message>
        <source>The NVIDIA driver is older than the CUDA that torch or the op was built with.</source>
        <translation>NVIDIA 驱动比构建 torch 或算子所用的 CUDA 更旧。</translation>
    </message>
    <message>
        <source>Update the driver, or use a torch and toolkit for an older CUDA.</source>
        <translation>请升级驱动，或使用较旧 CUDA 的 torch 和工具包。</translation>
    </message>
    <message>
        <source>Its half-precision kernels often do not compile for GPUs before architecture 7.0.</source>
        <translation>它的半精度内核常常无法为 7.0 之前的 GPU 架构编译。</translation>
    </message>
    <message>
        <source>If it fails, leave {arch} out of --arch, or leave the op out.</source>
        <translation>如果失败，请从 --arch 中去掉 {arch}，或去掉该算子。</translation>
    </message>
    <message>
        <source>Name only architectures from 7.0 on, such as</source>
        <translation>只指定 7.0 及以上的架构，例如</translation>
    </message>
    <message>
        <source>On an older GPU, leave out transformer, transformer_inference and quantizer.</source>
        <translation>在较旧的 GPU 上，请去掉 transformer、transformer_inference 和 quantizer。</translation>
    </message>
    <message>
        <source>With CUDA {cuda}, DeepSpeed {release} cannot compile it for architecture {arch}.</source>
        <translation>使用 CUDA {cuda} 时，DeepSpeed {release} 无法为架构 {arch} 编译它。</translation>
    </message>
    <message>
        <source>Use DeepSpeed 0.16.8 or newer, or only architectures from 8.0 on.</source>
        <translation>请使用 DeepSpeed 0.16.8 或更新的版本，或者只用 8.0 及以上的架构。</translation>
    </message>
    <message>
        <source>DeepSpeed before 0.16.8 declares a bfloat16 type itself when an architecture before 8.0 is chosen, and CUDA 12.6 and newer declare it too.</source>
        <translation>选择 8.0 之前的架构时，0.16.8 之前的 DeepSpeed 会自行声明 bfloat16 类型，而 CUDA 12.6 及更新的版本也声明了它。</translation>
    </message>
    <message>
        <source>Or leave the op out</source>
        <translation>或者去掉该算子</translation>
    </message>
    <message>
        <source>Architecture {arch} has no bfloat16, so DeepSpeed leaves it out of this op for all GPUs.</source>
        <translation>架构 {arch} 没有 bfloat16，因此 DeepSpeed 会对所有 GPU 去掉这个算子的 bfloat16 支持。</translation>
    </message>
    <message>
        <source>If you need bfloat16, build only for architectures from 8.0 on.</source>
        <translation>如果需要 bfloat16，请只为 8.0 及以上的架构构建。</translation>
    </message>
    <message>
        <source>No GPU is visible in this container.</source>
        <translation>这个容器中没有可见的 GPU。</translation>
    </message>
    <message>
        <source>If the host has one, start the container with --gpus all (Docker) or --nv (Apptainer).</source>
        <translation>如果宿主机有 GPU，请用 --gpus all（Docker）或 --nv（Apptainer）启动容器。</translation>
    </message>
    <message>
        <source>No GPU is visible in WSL.</source>
        <translation>WSL 中没有可见的 GPU。</translation>
    </message>
    <message>
        <source>If the computer has one, use WSL 2 and update NVIDIA&apos;s driver in Windows. Install no Linux driver.</source>
        <translation>如果电脑有 GPU，请使用 WSL 2 并在 Windows 中升级 NVIDIA 驱动。不要安装 Linux 驱动。</translation>
    </message>
    <message>
        <source>The GPU ran out of memory during the run. The ops and their build are not at fault.</source>
        <translation>运行中 GPU 显存耗尽。这与算子及其构建无关。</translation>
    </message>
    <message>
        <source>Lower the micro batch size, or use a higher ZeRO stage or offload.</source>
        <translation>请减小 micro batch size，或使用更高的 ZeRO 阶段或转存。</translation>
    </message>
    <message>
        <source>No C++ compiler was found.</source>
        <translation>没有找到 C++ 编译器。</translation>
    </message>
    <message>
        <source>There is no working C++ compiler: none is on PATH, gcc lacks the g++ of its own version, or the C library&apos;s headers are missing.</source>
        <translation>没有可用的 C++ 编译器：PATH 上没有编译器，gcc 缺少同版本的 g++，或者缺少 C 库的头文件。</translation>
    </message>
    <message>
        <source>If &apos;gcc --version&apos; shows a version N, install g++-N too. On a cluster, load a compiler module on the node that builds.</source>
        <translation>如果“gcc --version”显示版本 N，请同时安装 g++-N。在集群上，请在执行构建的节点上加载编译器模块。</translation>
    </message>
    <message>
        <source>The compiler cannot build OpenMP code.</source>
        <translation>编译器无法构建 OpenMP 代码。</translation>
    </message>
    <message>
        <source>Use the compiler {otherCompiler}</source>
        <translation>使用编译器 {otherCompiler}</translation>
    </message>
    <message>
        <source>Install OpenMP for clang</source>
        <translation>为 clang 安装 OpenMP</translation>
    </message>
    <message>
        <source>Or use gcc.</source>
        <translation>或者使用 gcc。</translation>
    </message>
    <message>
        <source>The compiler refuses a flag that it was given. Cluster modules and conda put flags for other compilers into CFLAGS, CPPFLAGS, CXXFLAGS and LDFLAGS.</source>
        <translation>编译器拒绝了传给它的某个选项。集群模块和 conda 会把其他编译器的选项写入 CFLAGS、CPPFLAGS、CXXFLAGS 和 LDFLAGS。</translation>
    </message>
    <message>
        <source>Build without those variables, or with the compiler that they are meant for.</source>
        <translation>请去掉这些变量再构建，或使用这些选项所针对的编译器。</translation>
    </message>
    <message>
        <source>{compiler} cannot build a small C++ library: {detail}</source>
        <translation>{compiler} 无法构建一个小型 C++ 库：{detail}</translation>
    </message>
    <message>
        <source>{path} is not a gcc or clang that can compile C++.</source>
        <translation>{path} 不是能编译 C++ 的 gcc 或 clang。</translation>
    </message>
    <message>
        <source>List the compilers on this machine</source>
        <translation>列出本机的编译器</translation>
    </message>
    <message>
        <source>CC or CXX names a compiler that nvcc or torch cannot work with. Cluster modules such as nvhpc and intel set them.</source>
        <translation>CC 或 CXX 指定了 nvcc 或 torch 无法使用的编译器。nvhpc 和 intel 等集群模块会设置它们。</translation>
    </message>
    <message>
        <source>Unload that module, or choose gcc</source>
        <translation>卸载该模块，或选用 gcc</translation>
    </message>
    <message>
        <source>Choose g++ too</source>
        <translation>同时选用 g++</translation>
    </message>
    <message>
        <source>{compiler} is too old for this build, which needs version {oldest} or newer.</source>
        <translation>{compiler} 太旧，此次构建需要 {oldest} 或更新的版本。</translation>
    </message>
    <message>
        <source>The compiler is too old for torch&apos;s headers, which need gcc 9 or newer. CentOS 7 and its clusters come with 4.8.</source>
        <translation>编译器太旧，torch 的头文件需要 gcc 9 或更新的版本。CentOS 7 及基于它的集群自带的是 4.8。</translation>
    </message>
    <message>
        <source>{compiler} is too new for CUDA {cuda}, which accepts up to version {newest}.</source>
        <translation>{compiler} 对 CUDA {cuda} 来说太新，后者最高接受版本 {newest}。</translation>
    </message>
    <message>
        <source>gcc is newer than this nvcc can work with[[; use gcc {gcc}]].</source>
        <translation>gcc 比这个 nvcc 所支持的更新[[；请使用 gcc {gcc}]]。</translation>
    </message>
    <message>
        <source>Or move to a newer toolkit, and a torch built for it.</source>
        <translation>或者换用较新的工具包以及为它构建的 torch。</translation>
    </message>
    <message>
        <source>The C library&apos;s math header clashes with this toolkit&apos;s. glibc 2.41 and newer need a recent CUDA.</source>
        <translation>C 库的数学头文件与这个工具包的冲突。glibc 2.41 及更新的版本需要较新的 CUDA。</translation>
    </message>
    <message>
        <source>Use a newer toolkit, and a torch built for it.</source>
        <translation>请使用较新的工具包以及为它构建的 torch。</translation>
    </message>
    <message>
        <source>Or build with conda-forge&apos;s gcc, which brings an older C library&apos;s headers.</source>
        <translation>或者用 conda-forge 的 gcc 构建，它带有较旧 C 库的头文件。</translation>
    </message>
    <message>
        <source>The ops need a newer libstdc++[[, with {version},]] than the one that this Python loads, which is often conda&apos;s own copy.</source>
        <translation>算子需要的 libstdc++[[（含 {version}）]]比这个 Python 加载的更新，后者常常是 conda 自带的副本。</translation>
    </message>
    <message>
        <source>Update the conda environment&apos;s</source>
        <translation>升级 conda 环境中的版本</translation>
    </message>
    <message>
        <source>Or build with an older compiler.</source>
        <translation>或者用较旧的编译器构建。</translation>
    </message>
    <message>
        <source>The op was built on a newer Linux than this one: it needs {version} of the C library.</source>
        <translation>算子是在比本机更新的 Linux 上构建的：它需要 C 库的 {version}。</translation>
    </message>
    <message>
        <source>It needs an x86 processor with AVX2.</source>
        <translation>它需要支持 AVX2 的 x86 处理器。</translation>
    </message>
    <message>
        <source>This machine&apos;s processor cannot run code for {level}.</source>
        <translation>本机的处理器无法运行为 {level} 编译的代码。</translation>
    </message>
    <message>
        <source>Build for this machine&apos;s processor</source>
        <translation>为本机的处理器构建</translation>
    </message>
    <message>
        <source>The CPU ops use vector instructions that -march does not allow, or that this processor lacks.</source>
        <translation>CPU 算子用到了 -march 不允许或这个处理器不具备的向量指令。</translation>
    </message>
    <message>
        <source>Build on the machine that runs them, with -march=native, or for a CPU level that it has.</source>
        <translation>请在运行它们的机器上用 -march=native 构建，或为该机器支持的 CPU 级别构建。</translation>
    </message>
    <message>
        <source>libaio is missing or too old. Only NVMe offload and fast checkpoints need it.</source>
        <translation>libaio 缺失或太旧。只有 NVMe 转存和快速检查点需要它。</translation>
    </message>
    <message>
        <source>async_io needs libaio and its header, which were not found. Only NVMe offload and fast checkpoints use it.</source>
        <translation>async_io 需要 libaio 及其头文件，但没有找到。只有 NVMe 转存和快速检查点会用到它。</translation>
    </message>
    <message>
        <source>async_io was built without being linked to libaio, as DeepSpeed 0.15.3 to 0.19 can do, or this libaio is too old.</source>
        <translation>async_io 构建时没有链接 libaio（DeepSpeed 0.15.3 至 0.19 可能如此），或者这个 libaio 太旧。</translation>
    </message>
    <message>
        <source>Build it with Opwright, which adds the library</source>
        <translation>用 Opwright 构建，它会加上该库</translation>
    </message>
    <message>
        <source>Or link it yourself, and build again</source>
        <translation>或者自行链接它，然后重新构建</translation>
    </message>
    <message>
        <source>DeepSpeed looked for libaio and did not find it. That is harmless unless you offload to NVMe.</source>
        <translation>DeepSpeed 查找了 libaio 但没有找到。除非你转存到 NVMe，否则没有影响。</translation>
    </message>
    <message>
        <source>If you do, install it</source>
        <translation>如果需要，请安装它</translation>
    </message>
    <message>
        <source>CUTLASS was not found. Only protein models need this op.</source>
        <translation>没有找到 CUTLASS。只有蛋白质模型需要这个算子。</translation>
    </message>
    <message>
        <source>CUTLASS&apos;s headers were not found. Of DeepSpeed&apos;s ops only evoformer_attn needs them.</source>
        <translation>没有找到 CUTLASS 的头文件。DeepSpeed 的算子中只有 evoformer_attn 需要它们。</translation>
    </message>
    <message>
        <source>DeepSpeed looked for CUTLASS and did not find it. That is harmless unless you train protein models.</source>
        <translation>DeepSpeed 查找了 CUTLASS 但没有找到。除非你训练蛋白质模型，否则没有影响。</translation>
    </message>
    <message>
        <source>The deepspeed-kernels package, which exists only for Linux, is missing. Only Inference v2 needs the ops that use it.</source>
        <translation>缺少 deepspeed-kernels 软件包（仅有 Linux 版）。只有 Inference v2 需要用到它的那些算子。</translation>
    </message>
    <message>
        <source>Or leave out cutlass_ops</source>
        <translation>或者去掉 cutlass_ops</translation>
    </message>
    <message>
        <source>And leave out ragged_device_ops</source>
        <translation>并去掉 ragged_device_ops</translation>
    </message>
    <message>
        <source>Intel&apos;s oneCCL was not found. Only the ccl backend needs this op.</source>
        <translation>没有找到 Intel oneCCL。只有 ccl 后端需要这个算子。</translation>
    </message>
    <message>
        <source>Install oneCCL and run its setvars.sh, which sets CCL_ROOT.</source>
        <translation>请安装 oneCCL 并运行它的 setvars.sh，该脚本会设置 CCL_ROOT。</translation>
    </message>
    <message>
        <source>It needs a triton from {from} to before {before}, which does not go with this torch. Plain training does not use this op.</source>
        <translation>它需要不低于 {from} 且低于 {before} 的 triton，这与当前的 torch 不匹配。普通训练不会用到这个算子。</translation>
    </message>
    <message>
        <source>triton is missing, or is not a version that this part of DeepSpeed works with. sparse_attn needs triton 1.0 and a torch before 2.0.</source>
        <translation>缺少 triton，或者其版本不适用于 DeepSpeed 的这一部分。sparse_attn 需要 triton 1.0 和 2.0 之前的 torch。</translation>
    </message>
    <message>
        <source>If you do not need sparse attention, leave it out</source>
        <translation>如果不需要稀疏注意力，请去掉它</translation>
    </message>
    <message>
        <source>The same for FP6 and FP8 weights</source>
        <translation>FP6 和 FP8 权重同理</translation>
    </message>
    <message>
        <source>If it fails on import, install the triton that your torch asks for.</source>
        <translation>如果是在导入时失败，请安装你的 torch 所要求的 triton。</translation>
    </message>
    <message>
        <source>sparse_attn or fp_quantizer does not go with this torch or triton. That is harmless unless you use that op.</source>
        <translation>sparse_attn 或 fp_quantizer 与这个 torch 或 triton 不匹配。除非你使用该算子，否则没有影响。</translation>
    </message>
    <message>
        <source>{title} {release} cannot be used: {reason}.</source>
        <translation>无法使用 {title} {release}：{reason}。</translation>
    </message>
    <message>
        <source>Use DeepSpeed {suitable}.</source>
        <translation>请使用 DeepSpeed {suitable}。</translation>
    </message>
    <message>
        <source>This DeepSpeed is older than torch: it uses something that torch has removed, or asks for an older C++ than torch&apos;s headers need.</source>
        <translation>这个 DeepSpeed 比 torch 更旧：它用到了 torch 已移除的内容，或者指定的 C++ 标准低于 torch 头文件的要求。</translation>
    </message>
    <message>
        <source>If its version is pinned, use a torch of the same age.</source>
        <translation>如果它的版本不能改动，请使用同期的 torch。</translation>
    </message>
    <message>
        <source>This DeepSpeed is too new for this torch or Python.</source>
        <translation>这个 DeepSpeed 对当前的 torch 或 Python 来说太新。</translation>
    </message>
    <message>
        <source>Let Opwright choose a release that suits them</source>
        <translation>让 Opwright 选择适合它们的版本</translation>
    </message>
    <message>
        <source>This environment has DeepSpeed {installed}, and an install would put {release} in its place. Scripts, configurations and checkpoints made for the one may not work with the other.</source>
        <translation>此环境中已有 DeepSpeed {installed}，安装会将其换成 {release}。为其中一个版本准备的脚本、配置和检查点未必适用于另一个。</translation>
    </message>
    <message>
        <source>To stay on that release, use --deepspeed {installed}.</source>
        <translation>要保持该版本，请使用 --deepspeed {installed}。</translation>
    </message>
    <message>
        <source>DeepSpeed {installed} cannot be built here: {reason}.</source>
        <translation>此处无法构建 DeepSpeed {installed}：{reason}。</translation>
    </message>
    <message>
        <source>After the install, this brings it back</source>
        <translation>安装后，可用此命令恢复它</translation>
    </message>
    <message>
        <source>{title} {release} is newer than {newest}, the last release that Opwright was tested with.</source>
        <translation>{title} {release} 比 Opwright 测试过的最新版本 {newest} 更新。</translation>
    </message>
    <message>
        <source>The compiled ops were built for another torch, or with another C++ ABI. pip and torch both reuse old builds from their caches.</source>
        <translation>已编译的算子是为另一个 torch 或另一种 C++ ABI 构建的。pip 和 torch 都会重用缓存中的旧构建。</translation>
    </message>
    <message>
        <source>The installed ops are stale: they were built for torch {built}, and will not load with torch {torch}.</source>
        <translation>已安装的算子已过期：它们是为 torch {built} 构建的，无法在 torch {torch} 下加载。</translation>
    </message>
    <message>
        <source>Build them again for this one</source>
        <translation>为当前的 torch 重新构建</translation>
    </message>
    <message>
        <source>Choose the same ops for this install</source>
        <translation>此次安装选择相同的算子</translation>
    </message>
    <message>
        <source>The just-in-time build[[ of {op}]] failed, but its first error is not in this log. It happened earlier, on another rank or on another node.</source>
        <translation>[[{op} 的]]即时构建失败，但第一个错误不在这份日志中。它发生在更早的时候，或在另一个 rank 或节点上。</translation>
    </message>
    <message>
        <source>Delete the op&apos;s folder in torch_extensions, run again with one process, and explain that log.</source>
        <translation>请删除 torch_extensions 中该算子的文件夹，用单个进程重新运行，再分析那份日志。</translation>
    </message>
    <message>
        <source>An old lock from a just-in-time build is left in {path}. A run that compiles that op will wait for ever.</source>
        <translation>{path} 中留有即时构建的旧锁。需要编译该算子的运行会一直等待下去。</translation>
    </message>
    <message>
        <source>If no such build is running, remove it</source>
        <translation>如果没有这样的构建正在运行，请删除它</translation>
    </message>
    <message>
        <source>The run waits for a lock that a killed just-in-time build left behind.</source>
        <translation>此次运行在等待一个锁，它是被终止的即时构建留下的。</translation>
    </message>
    <message>
        <source>With no build running, delete the file named lock in the op&apos;s folder under torch_extensions.</source>
        <translation>确认没有构建在运行后，删除 torch_extensions 下该算子文件夹中名为 lock 的文件。</translation>
    </message>
    <message>
        <source>Prebuilt ops need no lock</source>
        <translation>预构建的算子不需要锁</translation>
    </message>
    <message>
        <source>The log stops where a just-in-time build starts. If the run hangs there, it waits for a lock that a killed build left behind.</source>
        <translation>日志停在即时构建开始的地方。如果运行卡在这里，它是在等待被终止的构建留下的锁。</translation>
    </message>
    <message>
        <source>Your home folder is on a network drive, where DeepSpeed&apos;s triton cache can hang a run as it ends.</source>
        <translation>你的主文件夹位于网络驱动器上，DeepSpeed 的 triton 缓存可能让运行在结束时卡住。</translation>
    </message>
    <message>
        <source>Set TRITON_CACHE_DIR to a folder on a local disk.</source>
        <translation>请把 TRITON_CACHE_DIR 设为本地磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>Several processes rewrote DeepSpeed&apos;s triton cache as they ended, often on a network drive. The build is not at fault.</source>
        <translation>多个进程在结束时同时改写了 DeepSpeed 的 triton 缓存，这常发生在网络驱动器上。这与构建无关。</translation>
    </message>
    <message>
        <source>Give each job a local folder</source>
        <translation>给每个作业一个本地文件夹</translation>
    </message>
    <message>
        <source>DeepSpeed&apos;s remark about its triton cache is harmless, unless runs hang as they end.</source>
        <translation>DeepSpeed 关于 triton 缓存的提示没有影响，除非运行在结束时卡住。</translation>
    </message>
    <message>
        <source>If they do, use a local folder</source>
        <translation>如果卡住，请使用本地文件夹</translation>
    </message>
    <message>
        <source>Opwright cannot write to {path}.</source>
        <translation>Opwright 无法写入 {path}。</translation>
    </message>
    <message>
        <source>Check the folder&apos;s permissions. OPWRIGHT_HOME moves everything that Opwright stores.</source>
        <translation>请检查文件夹的权限。OPWRIGHT_HOME 可以改变 Opwright 所有存储内容的位置。</translation>
    </message>
    <message>
        <source>torch&apos;s or triton&apos;s cache folder is read-only or belongs to another user, as in a shared /tmp or a container without a home.</source>
        <translation>torch 或 triton 的缓存文件夹是只读的或属于其他用户，例如共用的 /tmp 或没有主文件夹的容器。</translation>
    </message>
    <message>
        <source>Give torch a folder of your own</source>
        <translation>给 torch 一个你自己的文件夹</translation>
    </message>
    <message>
        <source>Give triton one too</source>
        <translation>也给 triton 一个</translation>
    </message>
    <message>
        <source>In {path}, {detail} is a file instead of a link to a folder.</source>
        <translation>在 {path} 中，{detail} 是一个文件，而不是指向文件夹的链接。</translation>
    </message>
    <message>
        <source>Clone it again with &apos;git clone -c core.symlinks=true&apos;, or use the source distribution.</source>
        <translation>请用“git clone -c core.symlinks=true”重新克隆，或使用源码发行包。</translation>
    </message>
    <message>
        <source>Three folders in DeepSpeed&apos;s source are links, and became plain files or were lost in a zip download, a copy or a checkout on Windows.</source>
        <translation>DeepSpeed 源码中有三个文件夹是链接，它们在 zip 下载、复制或 Windows 检出时变成了普通文件或丢失了。</translation>
    </message>
    <message>
        <source>{title}&apos;s setup.py starts bash, which is not on PATH.</source>
        <translation>{title} 的 setup.py 会启动 bash，但它不在 PATH 上。</translation>
    </message>
    <message>
        <source>Install bash</source>
        <translation>安装 bash</translation>
    </message>
    <message>
        <source>setup.py starts git, in some releases through bash, to name the version, and that program is not on PATH.</source>
        <translation>setup.py 会启动 git（某些版本通过 bash）来生成版本号，而该程序不在 PATH 上。</translation>
    </message>
    <message>
        <source>Put the bin folder of Git for Windows on PATH.</source>
        <translation>请把 Git for Windows 的 bin 文件夹加入 PATH。</translation>
    </message>
    <message>
        <source>Or spare it the call</source>
        <translation>或者让它省去这次调用</translation>
    </message>
    <message>
        <source>A compiler ran out of memory and was killed. Each needs up to 3 GiB.</source>
        <translation>某个编译器因内存不足而被终止。每个编译器最多需要 3 GiB。</translation>
    </message>
    <message>
        <source>Only {free} of memory is free. One compiler can need 2 GiB.</source>
        <translation>可用内存只有 {free}。一个编译器就可能需要 2 GiB。</translation>
    </message>
    <message>
        <source>The system killed the run, which almost always means that the machine&apos;s own memory ran out.</source>
        <translation>系统终止了此次运行，这几乎总是意味着机器的内存耗尽了。</translation>
    </message>
    <message>
        <source>Offload less to the CPU, start fewer processes, or give the job more memory.</source>
        <translation>请减少转存到 CPU 的内容、减少进程数，或给作业更多内存。</translation>
    </message>
    <message>
        <source>There is no room left on the disk, or in your quota, for {detail}.</source>
        <translation>磁盘或你的配额已没有空间存放 {detail}。</translation>
    </message>
    <message>
        <source>Only {free} is free where Opwright builds. A large build needs 2 GiB.</source>
        <translation>Opwright 的构建位置只剩 {free} 可用。大型构建需要 2 GiB。</translation>
    </message>
    <message>
        <source>There is no room left on the disk, or in your quota, for the temporary, build or cache folder.</source>
        <translation>临时文件夹、构建文件夹或缓存文件夹所在的磁盘已满，或你的配额已用完。</translation>
    </message>
    <message>
        <source>The fast engine does not recognise {title} {release}: {detail}.</source>
        <translation>快速引擎无法识别 {title} {release}：{detail}。</translation>
    </message>
    <message>
        <source>The fast engine cannot make symbolic links in {path}.</source>
        <translation>快速引擎无法在 {path} 中创建符号链接。</translation>
    </message>
    <message>
        <source>Set OPWRIGHT_HOME to a folder on another disk.</source>
        <translation>请把 OPWRIGHT_HOME 设为另一块磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>The build failed: {detail}</source>
        <translation>构建失败：{detail}</translation>
    </message>
    <message>
        <source>The log has the full output.</source>
        <translation>日志中有完整的输出。</translation>
    </message>
    <message>
        <source>{title}&apos;s setup.py failed: {detail}</source>
        <translation>{title} 的 setup.py 失败：{detail}</translation>
    </message>
    <message>
        <source>{op} did not compile, for a reason that Opwright does not know: {detail}</source>
        <translation>{op} 编译失败，Opwright 不知道原因：{detail}</translation>
    </message>
    <message>
        <source>The log has the compiler&apos;s full output, marked [{op}].</source>
        <translation>日志中有编译器的完整输出，以 [{op}] 标记。</translation>
    </message>
    <message>
        <source>{title}&apos;s setup.py judged {op} incompatible with this machine and left it out.</source>
        <translation>{title} 的 setup.py 判定 {op} 与本机不兼容，没有构建它。</translation>
    </message>
    <message>
        <source>Leave {op} out; the log may have setup.py&apos;s reason.</source>
        <translation>请去掉 {op}；日志中可能有 setup.py 给出的原因。</translation>
    </message>
    <message>
        <source>{op} was not built, because the build stopped at {failed}.</source>
        <translation>{op} 没有构建，因为构建在 {failed} 处停止了。</translation>
    </message>
    <message>
        <source>No wheel was made, because not every op was built.</source>
        <translation>没有生成 wheel，因为并非所有算子都构建成功。</translation>
    </message>
    <message>
        <source>Go on without the failed ones: run the same command with --skip-failed</source>
        <translation>不带失败的算子继续：用 --skip-failed 运行同一命令</translation>
    </message>
    <message>
        <source>Or choose only the others, with --ops {rest}</source>
        <translation>或用 --ops {rest} 只选择其余算子</translation>
    </message>
    <message>
        <source>Nothing was installed, because {failed} failed the proof. These passed: {rest}.</source>
        <translation>未安装任何内容，因为 {failed} 未通过验证。已通过的有：{rest}。</translation>
    </message>
    <message>
        <source>Install those that passed: run the same command with --skip-failed</source>
        <translation>安装已通过的算子：用 --skip-failed 运行同一命令</translation>
    </message>
    <message>
        <source>Or install them from the wheel, so that pip does not compile again</source>
        <translation>或从 wheel 安装它们，以免 pip 重新编译</translation>
    </message>
    <message>
        <source>{op} was left out, because it loads an op that failed.</source>
        <translation>已略过 {op}，因为它加载的某个算子失败了。</translation>
    </message>
    <message>
        <source>{op} is not prebuilt: {detail}.</source>
        <translation>{op} 没有预构建：{detail}。</translation>
    </message>
    <message>
        <source>Build it for this environment</source>
        <translation>为这个环境构建它</translation>
    </message>
    <message>
        <source>The {title} in {python} has no prebuilt ops, so there is nothing to prove.</source>
        <translation>{python} 中的 {title} 没有预构建的算子，因此没有可验证的内容。</translation>
    </message>
    <message>
        <source>Build and install them</source>
        <translation>构建并安装它们</translation>
    </message>
    <message>
        <source>{op} does not load: {detail}</source>
        <translation>{op} 无法加载：{detail}</translation>
    </message>
    <message>
        <source>{op} failed when it was run: {detail}</source>
        <translation>{op} 运行失败：{detail}</translation>
    </message>
    <message>
        <source>The log has its full output, marked [{op}].</source>
        <translation>日志中有它的完整输出，以 [{op}] 标记。</translation>
    </message>
    <message>
        <source>{op} computes a wrong result: {detail}.</source>
        <translation>{op} 算出的结果有误：{detail}。</translation>
    </message>
    <message>
        <source>Do not train with it.</source>
        <translation>请不要用它训练。</translation>
    </message>
    <message>
        <source>The toolchain cannot build and run a small torch extension: {detail}</source>
        <translation>工具链无法构建并运行一个小型 torch 扩展：{detail}</translation>
    </message>
    <message>
        <source>The full output is in {log}.</source>
        <translation>完整的输出在 {log} 中。</translation>
    </message>
    <message>
        <source>Try another compiler with --compiler, or another toolkit with --cuda.</source>
        <translation>请用 --compiler 换一个编译器，或用 --cuda 换一个工具包。</translation>
    </message>
    <message>
        <source>It exists only for the GPU[[ in release {release}]].</source>
        <translation>它[[在 {release} 版中]]只有 GPU 版本。</translation>
    </message>
    <message>
        <source>To build for GPUs elsewhere, use --accelerator cuda with --arch.</source>
        <translation>要为别处的 GPU 构建，请使用 --accelerator cuda 和 --arch。</translation>
    </message>
    <message>
        <source>It exists only for runs without a GPU.</source>
        <translation>它只用于没有 GPU 的运行。</translation>
    </message>
    <message>
        <source>DeepSpeed {release} does not have it.</source>
        <translation>DeepSpeed {release} 没有这个算子。</translation>
    </message>
    <message>
        <source>The cause is unknown. This is the first real error in the log.</source>
        <translation>原因未知。这是日志中第一个真正的错误。</translation>
    </message>
    <message>
        <source>Check the environment, which finds causes that a log does not show</source>
        <translation>检查环境，这能发现日志中看不出的原因</translation>
    </message>
    <message>
        <source>If the log is cut short, explain the whole one. pip prints more with -v.</source>
        <translation>如果日志不完整，请分析完整的日志。加上 -v，pip 会输出更多内容。</translation>
    </message>
    <message>
        <source>async_io and gds need Linux, and DeepSpeed before 0.15.1 tries to compile them on Windows too.</source>
        <translation>async_io 和 gds 需要 Linux，而 0.15.1 之前的 DeepSpeed 在 Windows 上也会尝试编译它们。</translation>
    </message>
    <message>
        <source>NVMe offload needs Linux or WSL.</source>
        <translation>NVMe 转存需要 Linux 或 WSL。</translation>
    </message>
    <message>
        <source>It needs Linux&apos;s libaio. NVMe offload works in WSL.</source>
        <translation>它需要 Linux 的 libaio。NVMe 转存可以在 WSL 中使用。</translation>
    </message>
    <message>
        <source>It needs Linux. It can be built in WSL.</source>
        <translation>它需要 Linux。可以在 WSL 中构建。</translation>
    </message>
    <message>
        <source>A running Python has loaded {path}, and Windows cannot replace a loaded file.</source>
        <translation>正在运行的 Python 已加载 {path}，而 Windows 无法替换已加载的文件。</translation>
    </message>
    <message>
        <source>Close the scripts, notebooks and Python consoles that use the package. To list them</source>
        <translation>请关闭正在使用该软件包的脚本、notebook 和 Python 控制台。要列出它们</translation>
    </message>
    <message>
        <source>{path} is not a Python: it only opens the Microsoft Store.</source>
        <translation>{path} 不是 Python：它只会打开 Microsoft Store。</translation>
    </message>
    <message>
        <source>Or install one</source>
        <translation>或者安装一个</translation>
    </message>
    <message>
        <source>Opwright&apos;s folder has so long a path that {title}&apos;s files would pass the 260 characters that Windows allows.</source>
        <translation>Opwright 文件夹的路径太长，{title} 的文件会超过 Windows 允许的 260 个字符。</translation>
    </message>
    <message>
        <source>Choose a short one</source>
        <translation>选一个较短的路径</translation>
    </message>
    <message>
        <source>Or have an administrator turn on LongPathsEnabled.</source>
        <translation>或者请管理员开启 LongPathsEnabled。</translation>
    </message>
    <message>
        <source>DeepSpeed tested for aio.lib or cufile.lib, which do not exist on Windows. Despite the words &apos;fatal error&apos;, that is harmless.</source>
        <translation>DeepSpeed 测试了 aio.lib 或 cufile.lib，而 Windows 上没有它们。虽然显示“fatal error”，但没有影响。</translation>
    </message>
    <message>
        <source>Microsoft&apos;s compiler, cl.exe, is not installed or not on PATH.</source>
        <translation>Microsoft 的编译器 cl.exe 未安装或不在 PATH 上。</translation>
    </message>
    <message>
        <source>{path} is not the cl.exe of a Visual Studio toolset.</source>
        <translation>{path} 不是 Visual Studio 工具集的 cl.exe。</translation>
    </message>
    <message>
        <source>List the toolsets on this machine</source>
        <translation>列出本机的工具集</translation>
    </message>
    <message>
        <source>Repair it in the Visual Studio Installer.</source>
        <translation>请在 Visual Studio Installer 中修复它。</translation>
    </message>
    <message>
        <source>{compiler} is too old for this build, which needs toolset {oldest} or newer.</source>
        <translation>{compiler} 太旧，此次构建需要工具集 {oldest} 或更新的版本。</translation>
    </message>
    <message>
        <source>Visual Studio has its C++ compiler but no Windows SDK, which holds the system&apos;s headers.</source>
        <translation>Visual Studio 有 C++ 编译器，但没有包含系统头文件的 Windows SDK。</translation>
    </message>
    <message>
        <source>Add it</source>
        <translation>添加它</translation>
    </message>
    <message>
        <source>cl.exe runs but finds no system headers or libraries. The Windows SDK is missing, or cl was put on PATH by hand.</source>
        <translation>cl.exe 可以运行，但找不到系统头文件或库。缺少 Windows SDK，或者 cl 是手动加入 PATH 的。</translation>
    </message>
    <message>
        <source>Add the Windows 10 or 11 SDK in the Visual Studio Installer.</source>
        <translation>请在 Visual Studio Installer 中添加 Windows 10 或 11 SDK。</translation>
    </message>
    <message>
        <source>This Visual Studio is newer than the CUDA toolkit accepts. Toolset 14.40 and newer need CUDA 12.4, and Visual Studio 2022 needs 11.6.</source>
        <translation>这个 Visual Studio 比 CUDA 工具包所接受的更新。工具集 14.40 及更新的版本需要 CUDA 12.4，Visual Studio 2022 需要 11.6。</translation>
    </message>
    <message>
        <source>Or add an older toolset in the Visual Studio Installer and select it</source>
        <translation>或者在 Visual Studio Installer 中添加较旧的工具集并选用它</translation>
    </message>
    <message>
        <source>The C++ library of {compiler} refuses CUDA {cuda}: it needs {oldest} or newer.</source>
        <translation>{compiler} 的 C++ 库拒绝 CUDA {cuda}：它需要 {oldest} 或更新的版本。</translation>
    </message>
    <message>
        <source>CUDA {cuda} refuses {compiler}: it accepts toolsets up to {newest}.</source>
        <translation>CUDA {cuda} 拒绝 {compiler}：它最高接受工具集 {newest}。</translation>
    </message>
    <message>
        <source>These sources or flags work only with gcc. DeepSpeed compiles with Microsoft&apos;s compiler from 0.14.5 on.</source>
        <translation>这些源码或选项只适用于 gcc。DeepSpeed 从 0.14.5 起才能用 Microsoft 的编译器编译。</translation>
    </message>
    <message>
        <source>Or leave out the op that fails, as in</source>
        <translation>或者去掉失败的算子，例如</translation>
    </message>
    <message>
        <source>A header of torch 2.9 does not compile under nvcc with Microsoft&apos;s compiler unless USE_CUDA is defined.</source>
        <translation>除非定义了 USE_CUDA，否则 torch 2.9 的一个头文件无法用 nvcc 配合 Microsoft 的编译器编译。</translation>
    </message>
    <message>
        <source>Define it</source>
        <translation>定义它</translation>
    </message>
    <message>
        <source>Or use torch 2.8.</source>
        <translation>或者使用 torch 2.8。</translation>
    </message>
    <message>
        <source>Visual C++&apos;s environment is active, and torch then insists on DISTUTILS_USE_SDK.</source>
        <translation>Visual C++ 的环境已激活，此时 torch 要求设置 DISTUTILS_USE_SDK。</translation>
    </message>
    <message>
        <source>Set the variable</source>
        <translation>设置该变量</translation>
    </message>
    <message>
        <source>A tool&apos;s output was read with the wrong code page, as happens with a translated compiler.</source>
        <translation>读取某个工具的输出时用错了代码页，使用本地化的编译器时会这样。</translation>
    </message>
    <message>
        <source>Switch the console to UTF-8</source>
        <translation>把控制台切换为 UTF-8</translation>
    </message>
    <message>
        <source>Switch Python to UTF-8</source>
        <translation>把 Python 切换为 UTF-8</translation>
    </message>
    <message>
        <source>Ask the compiler for English</source>
        <translation>让编译器输出英文</translation>
    </message>
    <message>
        <source>setup.py before 0.14.5 replaces folders by links, which on Windows takes administrator rights or Developer Mode.</source>
        <translation>0.14.5 之前的 setup.py 会把文件夹替换为链接，这在 Windows 上需要管理员权限或开发者模式。</translation>
    </message>
    <message>
        <source>For an older release, build from a fresh git checkout with Developer Mode on.</source>
        <translation>对于较旧的版本，请开启开发者模式，用全新的 git 检出来构建。</translation>
    </message>
    <message>
        <source>DeepSpeed&apos;s source distribution lacks bin/deepspeed.bat and bin/ds_report.bat, so the build fails after everything has compiled.</source>
        <translation>DeepSpeed 的源码发行包缺少 bin/deepspeed.bat 和 bin/ds_report.bat，因此全部编译完成后构建仍会失败。</translation>
    </message>
    <message>
        <source>Build from a git checkout, or add the two files to bin.</source>
        <translation>请用 git 检出来构建，或把这两个文件添加到 bin 中。</translation>
    </message>
    <message>
        <source>This is the embeddable Python of a portable application. It cannot import from setup.py&apos;s folder, and has no headers.</source>
        <translation>这是某个便携应用的嵌入式 Python。它无法从 setup.py 所在的文件夹导入，也没有头文件。</translation>
    </message>
    <message>
        <source>A path in the build is longer than the 260 characters that Windows allows.</source>
        <translation>构建中的某个路径超过了 Windows 允许的 260 个字符。</translation>
    </message>
    <message>
        <source>Build in a short folder, with a short temporary one</source>
        <translation>在路径较短的文件夹中构建，临时文件夹也要短</translation>
    </message>
    <message>
        <source>Turn on LongPathsEnabled in Windows, and in git</source>
        <translation>在 Windows 和 git 中开启 LongPathsEnabled</translation>
    </message>
    <message>
        <source>Nothing was changed, because the changes were not accepted.</source>
        <translation>没有做任何更改，因为这些更改未被接受。</translation>
    </message>
    <message>
        <source>Add --yes to accept them without being asked.</source>
        <translation>加上 --yes 即可直接接受，不再询问。</translation>
    </message>
    <message>
        <source>The fix was not applied, because --yes does not cover it.</source>
        <translation>没有应用该修复，因为它不在 --yes 的范围内。</translation>
    </message>
    <message>
        <source>Add --allow {grant} to accept it.</source>
        <translation>加上 --allow {grant} 即可接受它。</translation>
    </message>
    <message>
        <source>The fix could not be applied: {detail}</source>
        <translation>无法应用该修复：{detail}</translation>
    </message>
    <message>
        <source>Left out: {ops}.</source>
        <translation>已去掉：{ops}。</translation>
    </message>
    <message>
        <source>Not all ops can be built here. Left out: {ops}.</source>
        <translation>此处无法构建全部算子。已略过：{ops}。</translation>
    </message>
    <message>
        <source>Training needs {ops}, which is left out. DeepSpeed will try to compile it when a run starts.</source>
        <translation>训练需要 {ops}，但它被略过了。DeepSpeed 会在运行开始时尝试编译它。</translation>
    </message>
    <message>
        <source>{path} has changed since the changes were listed, so they were not made.</source>
        <translation>列出更改之后 {path} 又发生了变化，因此未执行这些更改。</translation>
    </message>
    <message>
        <source>Try again, to see what would change now.</source>
        <translation>请重试，查看现在会有哪些更改。</translation>
    </message>
    <message>
        <source>{path} holds files that Opwright did not put there, so it was left as it is.</source>
        <translation>{path} 中有并非 Opwright 放入的文件，因此保持原样。</translation>
    </message>
    <message>
        <source>Move it away, or set OPWRIGHT_HOME to a folder of Opwright&apos;s own.</source>
        <translation>请将其移走，或将 OPWRIGHT_HOME 设为 Opwright 专用的文件夹。</translation>
    </message>
    <message>
        <source>The log {path} cannot be read: {detail}.</source>
        <translation>无法读取日志 {path}：{detail}。</translation>
    </message>
    <message>
        <source>{path} is not text. If it is an archive, unpack the log first.</source>
        <translation>{path} 不是文本。如果它是压缩包，请先解压出日志。</translation>
    </message>
    <message>
        <source>Line {line} of {path} goes on for more than {size}, so the rest of that line was not read.</source>
        <translation>{path} 的第 {line} 行超过了 {size}，该行的其余部分没有读取。</translation>
    </message>
    <message>
        <source>{detail}</source>
        <translation>{detail}</translation>
    </message>
    <message>
        <source>See the commands and their options</source>
        <translation>查看各命令及其选项</translation>
    </message>
    <message>
        <source>{option} cannot be &apos;{value}&apos;; it takes {allowed}.</source>
        <translation>{option} 不能是“{value}”；它接受 {allowed}。</translation>
    </message>
    <message>
        <source>{first} cannot be used together with {second}.</source>
        <translation>{first} 不能与 {second} 同时使用。</translation>
    </message>
    <message>
        <source>OPWRIGHT_CACHE_LIMIT cannot be &apos;{value}&apos;; write it as in 500M or 10G.</source>
        <translation>OPWRIGHT_CACHE_LIMIT 不能是“{value}”；写法如 500M 或 10G。</translation>
    </message>
    <message>
        <source>{title} has no op named &apos;{op}&apos;.</source>
        <translation>{title} 没有名为“{op}”的算子。</translation>
    </message>
    <message>
        <source>Similar names: {similar}</source>
        <translation>相近的名称：{similar}</translation>
    </message>
    <message>
        <source>There is no interpreter at {path}.</source>
        <translation>{path} 处没有解释器。</translation>
    </message>
    <message>
        <source>The folder {path} is not a Python environment.</source>
        <translation>文件夹 {path} 不是 Python 环境。</translation>
    </message>
    <message>
        <source>{path} is a link to a Python that no longer exists.</source>
        <translation>{path} 是一个链接，它指向的 Python 已不存在。</translation>
    </message>
    <message>
        <source>{path} is not a working Python ({detail}).</source>
        <translation>{path} 不是可用的 Python（{detail}）。</translation>
    </message>
    <message>
        <source>The report cannot be written to {path}.</source>
        <translation>无法把报告写入 {path}。</translation>
    </message>
    <message>
        <source>A report&apos;s name must end in .html, .md, .json or .zip, and {path} does not.</source>
        <translation>报告的文件名必须以 .html、.md、.json 或 .zip 结尾，而 {path} 不是。</translation>
    </message>
    <message>
        <source>{path} was made by a newer Opwright, whose format this one cannot read.</source>
        <translation>{path} 由更新的 Opwright 生成，当前版本无法读取其格式。</translation>
    </message>
    <message>
        <source>{path} was left as it is, because {detail}.</source>
        <translation>{path} 保持原样，因为{detail}。</translation>
    </message>
    <message>
        <source>{ide} names the interpreter {path}, which does not exist.</source>
        <translation>{ide} 指定的解释器 {path} 不存在。</translation>
    </message>
    <message>
        <source>{ide} runs this project over SSH, in WSL or in a container ({path}). Ops must be built where they run.</source>
        <translation>{ide} 通过 SSH、在 WSL 或容器中运行这个项目（{path}）。算子必须在它们运行的地方构建。</translation>
    </message>
    <message>
        <source>Unpack Opwright&apos;s Linux archive there, and run</source>
        <translation>在那里解压 Opwright 的 Linux 压缩包，然后运行</translation>
    </message>
    <message>
        <source>For an environment on this machine, name it with --python.</source>
        <translation>如果要用本机的环境，请用 --python 指定。</translation>
    </message>
    <message>
        <source>The project uses {python}, but your terminal&apos;s Python is {other}. Activate the project&apos;s environment before you train from a terminal.</source>
        <translation>项目使用 {python}，但终端中的 Python 是 {other}。从终端训练之前，请先激活项目的环境。</translation>
    </message>
    <message>
        <source>The chosen ops are those that {path} loads.</source>
        <translation>所选的算子是 {path} 会加载的那些。</translation>
    </message>
    <message>
        <source>The project has several DeepSpeed configurations, so none was used: {found}.</source>
        <translation>项目有多个 DeepSpeed 配置，因此都没有使用：{found}。</translation>
    </message>
    <message>
        <source>There is no project folder at {path}.</source>
        <translation>{path} 处没有项目文件夹。</translation>
    </message>
    <message>
        <source>The project {path} has several environments: {found}.</source>
        <translation>项目 {path} 有多个环境：{found}。</translation>
    </message>
    <message>
        <source>Name one with --python.</source>
        <translation>请用 --python 指定一个。</translation>
    </message>
    <message>
        <source>The project {path} has no environment in its folder.</source>
        <translation>项目 {path} 的文件夹中没有环境。</translation>
    </message>
    <message>
        <source>Install Python 3.10 or newer, with its headers and its venv module.</source>
        <translation>请安装 Python 3.10 或更新的版本，并带上头文件和 venv 模块。</translation>
    </message>
    <message>
        <source>No torch that can run on this machine supports Python {version}.</source>
        <translation>能在本机运行的 torch 都不支持 Python {version}。</translation>
    </message>
    <message>
        <source>Leave out --python, and Opwright picks one.</source>
        <translation>去掉 --python，Opwright 会自动选择一个。</translation>
    </message>
    <message>
        <source>{path} already holds files, so no new environment is made there.</source>
        <translation>{path} 中已有文件，因此不会在那里新建环境。</translation>
    </message>
    <message>
        <source>Choose an empty or new folder. To install into an environment that exists, use --python.</source>
        <translation>请选择空文件夹或新文件夹。要安装到已有的环境，请使用 --python。</translation>
    </message>
    <message>
        <source>{path} is not a folder that you can write to.</source>
        <translation>{path} 不是你可以写入的文件夹。</translation>
    </message>
    <message>
        <source>There is no compiler launcher named {path}.</source>
        <translation>没有名为 {path} 的编译器启动器。</translation>
    </message>
    <message>
        <source>{path} cannot be used as {title}&apos;s source: {detail}.</source>
        <translation>{path} 不能用作 {title} 的源码：{detail}。</translation>
    </message>
    <message>
        <source>Give a source distribution (deepspeed-VERSION.tar.gz) or a checkout, or leave out --source to download one.</source>
        <translation>请提供源码发行包（deepspeed-VERSION.tar.gz）或检出目录，或者去掉 --source 以自动下载。</translation>
    </message>
    <message>
        <source>{path} is damaged.</source>
        <translation>{path} 已损坏。</translation>
    </message>
    <message>
        <source>Restore it from a copy, or move it away.</source>
        <translation>请从副本恢复它，或把它移走。</translation>
    </message>
    <message>
        <source>Use the newer Opwright.</source>
        <translation>请使用更新的 Opwright。</translation>
    </message>
    <message>
        <source>Opwright itself failed: {detail}.</source>
        <translation>Opwright 自身出错：{detail}。</translation>
    </message>
    <message>
        <source>Run the command again. An install that this interrupted is undone first.</source>
        <translation>请重新运行该命令。因此而中断的安装会先被撤销。</translation>
    </message>
    <message>
        <source>The cache was not cleared, because another Opwright is using it.</source>
        <translation>没有清空缓存，因为另一个 Opwright 正在使用它。</translation>
    </message>
    <message>
        <source>Wait for that job to end.</source>
        <translation>请等待那个任务结束。</translation>
    </message>
    <message>
        <source>{path} cannot be read as a DeepSpeed configuration: {detail}.</source>
        <translation>无法把 {path} 作为 DeepSpeed 配置读取：{detail}。</translation>
    </message>
    <message>
        <source>{path}, line {line}: {detail}.</source>
        <translation>{path} 第 {line} 行：{detail}。</translation>
    </message>
    <message>
        <source>Undo it</source>
        <translation>撤销它</translation>
    </message>
    <message>
        <source>Finish it</source>
        <translation>完成它</translation>
    </message>
    <message>
        <source>Another Opwright is changing {path}.</source>
        <translation>另一个 Opwright 正在更改 {path}。</translation>
    </message>
    <message>
        <source>{path} could not be moved or removed: {detail}.</source>
        <translation>无法移动或删除 {path}：{detail}。</translation>
    </message>
    <message>
        <source>Close the programs that use this environment, and check that you may change its files.</source>
        <translation>请关闭正在使用这个环境的程序，并确认你有权更改其中的文件。</translation>
    </message>
    <message>
        <source>The installer reported success, but wrote no files where it was told to.</source>
        <translation>安装程序报告成功，但没有在指定的位置写入任何文件。</translation>
    </message>
    <message>
        <source>Another installer has replaced what Opwright last installed here, so nothing was undone.</source>
        <translation>其他安装程序已替换了 Opwright 上次在这里安装的内容，因此没有撤销任何内容。</translation>
    </message>
    <message>
        <source>{title} needs {needed}, but Python takes {package} {version} from {path}, which comes before the environment. No install into the environment can replace it.</source>
        <translation>{title} 需要 {needed}，但 Python 从 {path} 取用 {package} {version}，该位置排在环境之前。向环境中安装无法替换它。</translation>
    </message>
    <message>
        <source>This environment takes {title} from your own copy in {path}. That copy stays untouched, but after an install your edits there no longer take effect.</source>
        <translation>这个环境使用的是你在 {path} 中自己的 {title} 副本。该副本不会被改动，但安装之后，你在那里的修改将不再生效。</translation>
    </message>
    <message>
        <source>To build from it, name it as the source: --source {path}</source>
        <translation>要用它来构建，请把它指定为源码：--source {path}</translation>
    </message>
    <message>
        <source>conda installed this {title}. It will still list it after an install, and may write over the new one when it updates.</source>
        <translation>这个 {title} 是 conda 安装的。安装之后 conda 仍会列出它，并可能在更新时覆盖新的版本。</translation>
    </message>
    <message>
        <source>To prevent that, first run &apos;conda remove --force deepspeed&apos;.</source>
        <translation>为避免这种情况，请先运行“conda remove --force deepspeed”。</translation>
    </message>
    <message>
        <source>Only {free} is free on the disk of {path}, and this install needs about {needed}.</source>
        <translation>{path} 所在的磁盘只剩 {free}，而此次安装大约需要 {needed}。</translation>
    </message>
    <message>
        <source>Free some space there.</source>
        <translation>请在那里腾出一些空间。</translation>
    </message>
    <message>
        <source>{path} cannot be installed: {detail}.</source>
        <translation>无法安装 {path}：{detail}。</translation>
    </message>
    <message>
        <source>This wheel is for another Python or system: {built}, where this environment is {here}.</source>
        <translation>这个 wheel 适用于另一个 Python 或系统：{built}，而这个环境是 {here}。</translation>
    </message>
    <message>
        <source>This wheel was built for torch {built}, and will not load with torch {torch}.</source>
        <translation>这个 wheel 是为 torch {built} 构建的，无法在 torch {torch} 下加载。</translation>
    </message>
    <message>
        <source>This wheel was built for a torch with the other C++ ABI, and will not load with this one.</source>
        <translation>这个 wheel 是为另一种 C++ ABI 的 torch 构建的，无法在当前的 torch 下加载。</translation>
    </message>
    <message>
        <source>This wheel needs glibc {built}, and this machine has {here}.</source>
        <translation>这个 wheel 需要 glibc {built}，而本机是 {here}。</translation>
    </message>
    <message>
        <source>Build the wheel on the oldest system that will use it.</source>
        <translation>请在将使用它的最旧的系统上构建 wheel。</translation>
    </message>
    <message>
        <source>This wheel may use instructions that this processor lacks: {features}.</source>
        <translation>这个 wheel 可能用到本机处理器不具备的指令：{features}。</translation>
    </message>
    <message>
        <source>Build the wheel with --cpu-level x86-64-v3.</source>
        <translation>请用 --cpu-level x86-64-v3 构建 wheel。</translation>
    </message>
    <message>
        <source>This wheel has kernels for architecture {built}, which do not run on {gpu} ({arch}).</source>
        <translation>这个 wheel 的内核适用于架构 {built}，无法在 {gpu}（{arch}）上运行。</translation>
    </message>
    <message>
        <source>Build the wheel with {arch} in --arch.</source>
        <translation>请在 --arch 中加上 {arch} 再构建 wheel。</translation>
    </message>
    <message>
        <source>This wheel has no prebuilt op.</source>
        <translation>这个 wheel 没有预构建的算子。</translation>
    </message>
    <message>
        <source>Let Opwright build the ops, and mend what is in the way</source>
        <translation>让 Opwright 构建算子，并修复遇到的问题</translation>
    </message>
    <message>
        <source>Use the CUDA toolkit in {otherToolkit}</source>
        <translation>使用 {otherToolkit} 中的 CUDA 工具包</translation>
    </message>
    <message>
        <source>Keep this environment, and make another with a newer torch, whose toolkit needs no administrator</source>
        <translation>保留此环境，另建一个使用较新 torch 的环境，其工具包无需管理员权限</translation>
    </message>
    <message>
        <source>Replace torch with {suitableTorch}, whose toolkit needs no administrator</source>
        <translation>将 torch 换成 {suitableTorch}，其工具包无需管理员权限</translation>
    </message>
    <message>
        <source>To keep this torch, get NVIDIA&apos;s runfile for CUDA {wanted}. With --toolkit --toolkitpath=FOLDER it needs no administrator; then name that folder with --cuda.</source>
        <translation>要保留此 torch，请获取 NVIDIA 的 CUDA {wanted} runfile。加上 --toolkit --toolkitpath=FOLDER 即无需管理员权限；然后用 --cuda 指定该文件夹。</translation>
    </message>
    <message>
        <source>The GPU ops need CUDA 11 or newer. If the driver is older than 525, update it, and Opwright can then install a newer torch.</source>
        <translation>GPU 算子需要 CUDA 11 或更新版本。如果驱动低于 525，请先更新，之后 Opwright 即可安装较新的 torch。</translation>
    </message>
    <message>
        <source>Install the CUDA {wanted} toolkit into the conda environment</source>
        <translation>把 CUDA {wanted} 工具包安装到 conda 环境中</translation>
    </message>
    <message>
        <source>Install the CUDA {wanted} toolkit, if NVIDIA&apos;s package repository is set up</source>
        <translation>安装 CUDA {wanted} 工具包（需已配置 NVIDIA 的软件源）</translation>
    </message>
    <message>
        <source>Install the CUDA {wanted} toolkit</source>
        <translation>安装 CUDA {wanted} 工具包</translation>
    </message>
    <message>
        <source>Install the CUDA toolkit that this prints the version of, and set CUDA_HOME to its folder</source>
        <translation>安装这条命令所显示版本的 CUDA 工具包，并把 CUDA_HOME 设为它的文件夹</translation>
    </message>
    <message>
        <source>If a toolkit is installed elsewhere, name its folder with --cuda.</source>
        <translation>如果工具包装在别处，请用 --cuda 指定它的文件夹。</translation>
    </message>
    <message>
        <source>Complete conda&apos;s toolkit</source>
        <translation>补全 conda 的工具包</translation>
    </message>
    <message>
        <source>Install all of CUDA {cuda}, if NVIDIA&apos;s package repository is set up</source>
        <translation>安装完整的 CUDA {cuda}（需已配置 NVIDIA 的软件源）</translation>
    </message>
    <message>
        <source>Run NVIDIA&apos;s installer for CUDA {cuda} again, with all its development parts.</source>
        <translation>请重新运行 NVIDIA 的 CUDA {cuda} 安装程序，并选上全部开发组件。</translation>
    </message>
    <message>
        <source>Point CUDA_HOME at a complete toolkit. In Docker, start from a -devel image.</source>
        <translation>请让 CUDA_HOME 指向完整的工具包。在 Docker 中，请基于 -devel 镜像。</translation>
    </message>
    <message>
        <source>If a complete toolkit is installed elsewhere, name its folder with --cuda.</source>
        <translation>如果完整的工具包装在别处，请用 --cuda 指定它的文件夹。</translation>
    </message>
    <message>
        <source>Download gcc {gcc} from conda-forge into Opwright&apos;s own folder, and build with it</source>
        <translation>从 conda-forge 把 gcc {gcc} 下载到 Opwright 自己的文件夹，并用它构建</translation>
    </message>
    <message>
        <source>Install gcc {gcc} beside the present one</source>
        <translation>在现有版本之外再安装 gcc {gcc}</translation>
    </message>
    <message>
        <source>Or into the conda environment</source>
        <translation>或者安装到 conda 环境中</translation>
    </message>
    <message>
        <source>Set CC and CXX to the gcc and g++ that suit. On a cluster, load their module.</source>
        <translation>请把 CC 和 CXX 设为合适的 gcc 和 g++。在集群上，请加载它们的模块。</translation>
    </message>
    <message>
        <source>If one is installed elsewhere, name it with --compiler.</source>
        <translation>如果别处装有合适的编译器，请用 --compiler 指定。</translation>
    </message>
    <message>
        <source>Install g++</source>
        <translation>安装 g++</translation>
    </message>
    <message>
        <source>Download the headers of Python {pythonVersion} from conda-forge into Opwright&apos;s own folder</source>
        <translation>从 conda-forge 下载 Python {pythonVersion} 的头文件到 Opwright 自己的文件夹</translation>
    </message>
    <message>
        <source>Install the headers for Python {pythonVersion}</source>
        <translation>安装 Python {pythonVersion} 的头文件</translation>
    </message>
    <message>
        <source>Headers of another Python version do not help. Pythons from conda, uv, pyenv and python.org&apos;s installer bring their own.</source>
        <translation>其他 Python 版本的头文件没有用。来自 conda、uv、pyenv 和 python.org 安装程序的 Python 都自带头文件。</translation>
    </message>
    <message>
        <source>Install libaio into the conda environment</source>
        <translation>把 libaio 安装到 conda 环境中</translation>
    </message>
    <message>
        <source>Download libaio from conda-forge into Opwright&apos;s own folder, and pack it with the ops</source>
        <translation>从 conda-forge 把 libaio 下载到 Opwright 自己的文件夹，并与算子一起打包</translation>
    </message>
    <message>
        <source>Install libaio</source>
        <translation>安装 libaio</translation>
    </message>
    <message>
        <source>If you do not offload to NVMe, leave async_io out</source>
        <translation>如果你不转存到 NVMe，请去掉 async_io</translation>
    </message>
    <message>
        <source>Download NVIDIA&apos;s CUTLASS headers into Opwright&apos;s own folder</source>
        <translation>把 NVIDIA 的 CUTLASS 头文件下载到 Opwright 自己的文件夹</translation>
    </message>
    <message>
        <source>Download CUTLASS 3.1 or newer and set CUTLASS_PATH to its folder.</source>
        <translation>请下载 CUTLASS 3.1 或更新的版本，并把 CUTLASS_PATH 设为它的文件夹。</translation>
    </message>
    <message>
        <source>If you do not train protein models, leave evoformer_attn out</source>
        <translation>如果你不训练蛋白质模型，请去掉 evoformer_attn</translation>
    </message>
    <message>
        <source>Use DeepSpeed {suitable}</source>
        <translation>使用 DeepSpeed {suitable}</translation>
    </message>
    <message>
        <source>If you can do with another release than the one that you named, use --deepspeed {suitable}.</source>
        <translation>如果可以不用你指定的版本，请使用 --deepspeed {suitable}。</translation>
    </message>
    <message>
        <source>Take {path} out of PYTHONPATH.</source>
        <translation>从 PYTHONPATH 中去掉 {path}。</translation>
    </message>
    <message>
        <source>Have Python leave out the packages in your home folder</source>
        <translation>让 Python 忽略你主文件夹中的软件包</translation>
    </message>
    <message>
        <source>Update DeepSpeed</source>
        <translation>升级 DeepSpeed</translation>
    </message>
    <message>
        <source>Build for {suitableArch} instead</source>
        <translation>改为 {suitableArch} 构建</translation>
    </message>
    <message>
        <source>Build only for {modernArch}</source>
        <translation>只为 {modernArch} 构建</translation>
    </message>
    <message>
        <source>Replace torch with {suitableTorch}, which suits this machine</source>
        <translation>把 torch 换成适合本机的 {suitableTorch}</translation>
    </message>
    <message>
        <source>Build with --engine stock, which is slower but is exactly the package&apos;s own build</source>
        <translation>用 --engine stock 构建，它较慢，但与 该软件包自己的构建完全一致</translation>
    </message>
    <message>
        <source>Build the ops for this environment</source>
        <translation>为这个环境构建算子</translation>
    </message>
    <message>
        <source>Empty the folder torch_extensions in your cache, which keeps just-in-time builds.</source>
        <translation>请清空缓存中的 torch_extensions 文件夹，即时构建的结果保存在那里。</translation>
    </message>
    <message>
        <source>Run {fewerJobs} at a time</source>
        <translation>同时运行 {fewerJobs} 个</translation>
    </message>
    <message>
        <source>Run fewer compilers at a time</source>
        <translation>减少同时运行的编译器数量</translation>
    </message>
    <message>
        <source>Close other programs, or give the container, the job or WSL more memory.</source>
        <translation>请关闭其他程序，或给容器、作业或 WSL 更多内存。</translation>
    </message>
    <message>
        <source>Empty Opwright&apos;s cache</source>
        <translation>清空 Opwright 的缓存</translation>
    </message>
    <message>
        <source>Or set OPWRIGHT_HOME to a folder on a larger disk.</source>
        <translation>或者把 OPWRIGHT_HOME 设为更大磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>Empty pip&apos;s cache</source>
        <translation>清空 pip 的缓存</translation>
    </message>
    <message>
        <source>Point TMPDIR (on Windows, TMP and TEMP) at a larger disk.</source>
        <translation>请让 TMPDIR（Windows 上是 TMP 和 TEMP）指向更大的磁盘。</translation>
    </message>
    <message>
        <source>Check pip&apos;s index, proxy and certificate settings</source>
        <translation>检查 pip 的索引、代理和证书设置</translation>
    </message>
    <message>
        <source>Install Visual Studio&apos;s Build Tools with the C++ workload</source>
        <translation>安装带有 C++ 工作负载的 Visual Studio Build Tools</translation>
    </message>
    <message>
        <source>Build in the x64 Native Tools prompt, with DISTUTILS_USE_SDK=1.</source>
        <translation>请在 x64 Native Tools 命令提示符中构建，并设置 DISTUTILS_USE_SDK=1。</translation>
    </message>
    <message>
        <source>Add toolset {toolset} beside it, which Opwright then chooses</source>
        <translation>再添加工具集 {toolset}，Opwright 随后会选用它</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>Inference</source>
        <translation>推理</translation>
    </message>
    <message>
        <source>Optimizers</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Offload and checkpoints</source>
        <translation>转存与检查点</translation>
    </message>
    <message>
        <source>Training kernels</source>
        <translation>训练内核</translation>
    </message>
    <message>
        <source>Quantization</source>
        <translation>量化</translation>
    </message>
    <message>
        <source>Inference kernels</source>
        <translation>推理内核</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Adam and AdamW in one kernel: DeepSpeed&apos;s default optimizer</source>
        <translation>单内核的 Adam 和 AdamW：DeepSpeed 的默认优化器</translation>
    </message>
    <message>
        <source>Adam and AdamW on the CPU, for ZeRO-Offload</source>
        <translation>CPU 上的 Adam 和 AdamW，用于 ZeRO-Offload</translation>
    </message>
    <message>
        <source>Adagrad on the CPU, for ZeRO-Offload</source>
        <translation>CPU 上的 Adagrad，用于 ZeRO-Offload</translation>
    </message>
    <message>
        <source>Lion on the CPU, for ZeRO-Offload</source>
        <translation>CPU 上的 Lion，用于 ZeRO-Offload</translation>
    </message>
    <message>
        <source>The LAMB optimizer on the GPU</source>
        <translation>GPU 上的 LAMB 优化器</translation>
    </message>
    <message>
        <source>The Lion optimizer on the GPU</source>
        <translation>GPU 上的 Lion 优化器</translation>
    </message>
    <message>
        <source>Adam on the CPU, for Reflow offload</source>
        <translation>CPU 上的 Adam，用于 Reflow 转存</translation>
    </message>
    <message>
        <source>Lion on the CPU, for Reflow offload</source>
        <translation>CPU 上的 Lion，用于 Reflow 转存</translation>
    </message>
    <message>
        <source>Disk I/O for NVMe offload and fast checkpoints</source>
        <translation>磁盘 I/O，用于 NVMe 转存和快速检查点</translation>
    </message>
    <message>
        <source>Direct I/O between GPU and disk (GPUDirect Storage)</source>
        <translation>GPU 与磁盘之间的直接 I/O（GPUDirect Storage）</translation>
    </message>
    <message>
        <source>Page-locked memory, used by async_io and gds</source>
        <translation>锁页内存，供 async_io 和 gds 使用</translation>
    </message>
    <message>
        <source>Byte views of tensors, for the fast checkpoint writer</source>
        <translation>张量的字节视图，用于快速写入检查点</translation>
    </message>
    <message>
        <source>DeepCompile&apos;s run time</source>
        <translation>DeepCompile 的运行时</translation>
    </message>
    <message>
        <source>Integer quantization, for ZeRO++ and inference</source>
        <translation>整数量化，用于 ZeRO++ 和推理</translation>
    </message>
    <message>
        <source>It needs no fix from DeepSpeed 0.19.7 on, and ran on an H200. Earlier releases want a triton before 3.3, which belongs to an older torch</source>
        <translation>从 DeepSpeed 0.19.7 起无需修复，已在 H200 上运行。更早的版本需要 3.3 之前的 triton，而它属于较旧的 torch</translation>
    </message>
    <message>
        <source>FP6, FP8 and FP12 weights</source>
        <translation>FP6、FP8 和 FP12 权重</translation>
    </message>
    <message>
        <source>A fused BERT layer for training</source>
        <translation>用于训练的融合 BERT 层</translation>
    </message>
    <message>
        <source>The BERT layer in its faster, non-deterministic mode</source>
        <translation>更快但结果不确定的 BERT 层</translation>
    </message>
    <message>
        <source>Random token dropping during training</source>
        <translation>训练时随机丢弃 token</translation>
    </message>
    <message>
        <source>Kernel injection for transformer inference</source>
        <translation>用于 Transformer 推理的内核注入</translation>
    </message>
    <message>
        <source>Kernel injection for diffusion models</source>
        <translation>用于扩散模型的内核注入</translation>
    </message>
    <message>
        <source>Fused gated activations for inference</source>
        <translation>用于推理的融合门控激活</translation>
    </message>
    <message>
        <source>A fast all-reduce for inference on two GPUs</source>
        <translation>用于双 GPU 推理的快速 all-reduce</translation>
    </message>
    <message>
        <source>Core kernels of Inference v2 (FastGen, MII)</source>
        <translation>Inference v2（FastGen、MII）的核心内核</translation>
    </message>
    <message>
        <source>Host buffers for Inference v2</source>
        <translation>Inference v2 的主机缓冲区</translation>
    </message>
    <message>
        <source>With deepspeed-kernels it built, and its own logits kernel ran on an H200. The package&apos;s attention kernels were not run</source>
        <translation>配合 deepspeed-kernels 可以构建，其自带的 logits 内核已在 H200 上运行。该包的注意力内核未运行过</translation>
    </message>
    <message>
        <source>Attention and routing kernels of Inference v2</source>
        <translation>Inference v2 的注意力和路由内核</translation>
    </message>
    <message>
        <source>With deepspeed-kernels it built and loaded, but on an H200 the package refuses to run: its kernels stop at architecture 8.9</source>
        <translation>配合 deepspeed-kernels 可以构建和加载，但该包在 H200 上拒绝运行：其内核最高只支持 8.9 架构</translation>
    </message>
    <message>
        <source>Mixture-of-experts products for Inference v2</source>
        <translation>Inference v2 的混合专家矩阵乘法</translation>
    </message>
    <message>
        <source>With CUTLASS 3.8 it built and loaded, and has not been run. One file takes several minutes, however many cores there are</source>
        <translation>配合 CUTLASS 3.8 可以构建和加载，但尚未运行过。无论有多少核心，其中一个文件都要编译数分钟</translation>
    </message>
    <message>
        <source>Attention for protein models (DS4Science)</source>
        <translation>用于蛋白质模型的注意力（DS4Science）</translation>
    </message>
    <message>
        <source>Block-sparse attention, for torch 1.x only</source>
        <translation>块稀疏注意力，仅适用于 torch 1.x</translation>
    </message>
    <message>
        <source>Shared-memory all-reduce, loaded by every run on the CPU</source>
        <translation>共享内存 all-reduce，每次在 CPU 上运行都会加载</translation>
    </message>
    <message>
        <source>Communication through Intel&apos;s oneCCL</source>
        <translation>通过 Intel oneCCL 通信</translation>
    </message>
    <message>
        <source>Opwright knows the releases from 0.14.5 on</source>
        <translation>Opwright 支持 0.14.5 及之后的版本</translation>
    </message>
    <message>
        <source>Python 3.14 needs DeepSpeed 0.18.6 or newer</source>
        <translation>Python 3.14 需要 DeepSpeed 0.18.6 或更新的版本</translation>
    </message>
    <message>
        <source>it needs torch 2.4 or newer</source>
        <translation>它需要 torch 2.4 或更新的版本</translation>
    </message>
    <message>
        <source>it needs Python 3.9 or newer</source>
        <translation>它需要 Python 3.9 或更新的版本</translation>
    </message>
    <message>
        <source>it needs torch 2.0 or newer</source>
        <translation>它需要 torch 2.0 或更新的版本</translation>
    </message>
    <message>
        <source>Correct cpu_lion&apos;s AVX code, which takes wrong steps in this release: it masks the sign with -1.0f where -0.0f is meant.</source>
        <translation>修正 cpu_lion 的 AVX 代码。此版本中它的更新步长有误：取符号的掩码本应是 -0.0f，却写成了 -1.0f。</translation>
    </message>
    <message>
        <source>Compile as C++17, which DeepSpeed is written in. Where it names no standard, this torch would ask for C++14.</source>
        <translation>按 DeepSpeed 所用的 C++17 编译。在它未指定标准之处，此 torch 会要求 C++14。</translation>
    </message>
    <message>
        <source>Take distutils, which this Python no longer has, from setuptools. DeepSpeed counts on a start-up hook for that, which not every environment runs.</source>
        <translation>从 setuptools 获取此 Python 已不再提供的 distutils。DeepSpeed 为此依赖一个启动钩子，但并非每个环境都会运行它。</translation>
    </message>
    <message>
        <source>Build without a CUDA toolkit, as none suits this torch and the chosen ops need none. This release&apos;s setup.py would start nvcc all the same.</source>
        <translation>不使用 CUDA 工具包构建，因为没有适合此 torch 的工具包，而所选算子也不需要。此版本的 setup.py 原本仍会启动 nvcc。</translation>
    </message>
    <message>
        <source>Let DeepSpeed be imported on a machine that has a GPU and no toolkit. This release stops there while it looks at ops that you did not choose.</source>
        <translation>使 DeepSpeed 能在有 GPU 但没有工具包的机器上导入。此版本在那里检查你未选择的算子时会中止。</translation>
    </message>
    <message>
        <source>Link async_io with libaio. This release can leave it out, and the op then fails to load.</source>
        <translation>把 async_io 与 libaio 链接。这个版本可能漏掉它，导致算子无法加载。</translation>
    </message>
    <message>
        <source>Link async_io with the toolkit&apos;s stand-in for libcuda, so that building needs no driver.</source>
        <translation>把 async_io 与工具包中的 libcuda 存根链接，这样构建时不需要驱动。</translation>
    </message>
    <message>
        <source>Link gds with the toolkit&apos;s stand-in for libcuda, so that building needs no driver.</source>
        <translation>把 gds 与工具包中的 libcuda 存根链接，这样构建时不需要驱动。</translation>
    </message>
    <message>
        <source>Link with clang&apos;s OpenMP library. DeepSpeed counts on the one that torch loads, which is gcc&apos;s.</source>
        <translation>链接 clang 的 OpenMP 库。DeepSpeed 依赖 torch 加载的那个库，而那是 gcc 的。</translation>
    </message>
    <message>
        <source>Link fused_adam, which uses OpenMP on the CPU, with clang&apos;s library for it.</source>
        <translation>fused_adam 在 CPU 上使用 OpenMP，为它链接 clang 的 OpenMP 库。</translation>
    </message>
    <message>
        <source>Compile as C++20, which this torch needs. This release asks for C++17 in places.</source>
        <translation>按这个 torch 需要的 C++20 编译。这个版本在某些地方指定了 C++17。</translation>
    </message>
    <message>
        <source>Give every op all the chosen GPU architectures. In this release, an op that drops the older ones drops them for the following ops too.</source>
        <translation>让每个算子都得到所选的全部 GPU 架构。在这个版本中，某个算子去掉较旧的架构后，后面的算子也会失去它们。</translation>
    </message>
    <message>
        <source>Accept any toolkit with the same major CUDA version as torch. This release refuses minor versions that came out after it.</source>
        <translation>接受与 torch 的 CUDA 主版本号相同的任何工具包。这个版本会拒绝在它之后发布的次版本。</translation>
    </message>
    <message>
        <source>Add the .bat launchers and the file list that setup.py asks for on Windows and the source distribution lacks.</source>
        <translation>添加 setup.py 在 Windows 上需要而源码发行包缺少的 .bat 启动器和文件列表。</translation>
    </message>
    <message>
        <source>Keep setup.py from starting git and bash, without which it crashes.</source>
        <translation>不让 setup.py 启动 git 和 bash，缺少它们时它会崩溃。</translation>
    </message>
    <message>
        <source>Give cl its own flags for OpenMP and AVX, and loops that its OpenMP accepts. It refuses one of gcc&apos;s flags and ignores the others, which leaves the CPU optimizers on one core.</source>
        <translation>为 cl 提供它自己的 OpenMP 和 AVX 选项，以及它的 OpenMP 能接受的循环。它会拒绝 gcc 的一个选项并忽略其余的，导致 CPU 优化器只用一个核心。</translation>
    </message>
    <message>
        <source>Downloading %1</source>
        <translation>正在下载 %1</translation>
    </message>
    <message>
        <source>Asking your package index for %1</source>
        <translation>正在向你的软件包索引查询 %1</translation>
    </message>
    <message>
        <source>Creating the environment</source>
        <translation>正在创建环境</translation>
    </message>
    <message>
        <source>Installing torch</source>
        <translation>正在安装 torch</translation>
    </message>
    <message>
        <source>Installing %1</source>
        <translation>正在安装 %1</translation>
    </message>
    <message>
        <source>Putting the environment back</source>
        <translation>正在恢复环境</translation>
    </message>
    <message>
        <source>Testing the toolchain</source>
        <translation>正在测试工具链</translation>
    </message>
    <message>
        <source>Applying the fix</source>
        <translation>正在应用修复</translation>
    </message>
    <message>
        <source>cached: %1</source>
        <translation>取自缓存：%1</translation>
    </message>
    <message>
        <source>linked: %1</source>
        <translation>已链接：%1</translation>
    </message>
    <message>
        <source>compiled: %1</source>
        <translation>已编译：%1</translation>
    </message>
    <message>
        <source>out of memory: %1</source>
        <translation>内存不足：%1</translation>
    </message>
    <message>
        <source>trying again with fewer shortcuts: %1</source>
        <translation>减少加速手段后重试：%1</translation>
    </message>
    <message>
        <source>Trying again with %1 at a time.</source>
        <translation>改为同时运行 %1 个，正在重试。</translation>
    </message>
    <message>
        <source>The ops are built for the CPU, as this torch has no CUDA.</source>
        <translation>这个 torch 不含 CUDA，因此为 CPU 构建算子。</translation>
    </message>
    <message>
        <source>The ops are built for the CPU, as this machine has no GPU.</source>
        <translation>本机没有 GPU，因此为 CPU 构建算子。</translation>
    </message>
    <message>
        <source>The CUDA %1 toolkit in %2 suits torch&apos;s CUDA %3 and the GPU architectures.</source>
        <translation>%2 中的 CUDA %1 工具包适合 torch 的 CUDA %3 和所选的 GPU 架构。</translation>
    </message>
    <message>
        <source>%1 is new enough for torch, and the toolkit accepts it.</source>
        <translation>%1 对 torch 来说足够新，工具包也接受它。</translation>
    </message>
    <message>
        <source>%1 is new enough for torch.</source>
        <translation>%1 对 torch 来说足够新。</translation>
    </message>
    <message>
        <source>%1 was passed over, as it failed a trial.</source>
        <translation>%1 未通过试编译，因此没有选用。</translation>
    </message>
    <message>
        <source>every run</source>
        <translation>每次运行</translation>
    </message>
    <message>
        <source>Delete the half-made environment in %1.</source>
        <translation>删除 %1 中未创建完的环境。</translation>
    </message>
    <message>
        <source>Create a virtual environment in %1, from %2.</source>
        <translation>以 %2 为基础，在 %1 中创建虚拟环境。</translation>
    </message>
    <message>
        <source>Install torch %1 into it: a download of about 3 GB.</source>
        <translation>在其中安装 torch %1：需下载约 3 GB。</translation>
    </message>
    <message>
        <source>Install these packages, and what they depend on, into %1: %2.</source>
        <translation>把这些软件包及其依赖安装到 %1：%2。</translation>
    </message>
    <message>
        <source>Add %1.</source>
        <translation>添加 %1。</translation>
    </message>
    <message>
        <source>Replace %1 %2 with %3.</source>
        <translation>把 %1 %2 替换为 %3。</translation>
    </message>
    <message>
        <source>Replace %1 %2, unless it is %3.</source>
        <translation>替换 %1 %2，除非它已满足 %3。</translation>
    </message>
    <message>
        <source>Leave the %2 in %1 as it is.</source>
        <translation>保持 %1 中的 %2 不变。</translation>
    </message>
    <message>
        <source>Remove the installed %2 %1.</source>
        <translation>移除已安装的 %2 %1。</translation>
    </message>
    <message>
        <source>Remove the installed %1. These of its ops are not chosen and will no longer be prebuilt: %2.</source>
        <translation>移除已安装的 %1。它的以下算子未被选中，将不再是预构建的：%2。</translation>
    </message>
    <message>
        <source>Install %1 into %2, with these ops: %3.</source>
        <translation>把 %1 安装到 %2，包含以下算子：%3。</translation>
    </message>
    <message>
        <source>Keep what is replaced in %1, so that this can be undone. It is undone at once if an op fails.</source>
        <translation>把被替换的文件保存在 %1，以便撤销。如果有算子失败，会立即撤销。</translation>
    </message>
    <message>
        <source>Keep what is replaced in %1, so that this can be undone. An op that fails is left out, and the others stay installed.</source>
        <translation>将被替换的内容保存在 %1 中，以便撤销。失败的算子会被略过，其余算子保持安装。</translation>
    </message>
    <message>
        <source>Go on without the ops that this concerns</source>
        <translation>去掉相关的算子并继续</translation>
    </message>
    <message>
        <source>Broken: the Python that it was made from is gone.</source>
        <translation>已损坏：创建它所用的 Python 已不存在。</translation>
    </message>
    <message>
        <source>Broken: its program is not executable.</source>
        <translation>已损坏：它的程序不可执行。</translation>
    </message>
    <message>
        <source>Broken: %1.</source>
        <translation>已损坏：%1。</translation>
    </message>
    <message>
        <source>Externally managed: make a new environment from it instead.</source>
        <translation>由外部管理：请以它为基础新建环境。</translation>
    </message>
    <message>
        <source>Read-only: you cannot install packages in it.</source>
        <translation>只读：你无法在其中安装软件包。</translation>
    </message>
    <message>
        <source>it could not be started</source>
        <translation>它无法启动</translation>
    </message>
    <message>
        <source>it did not answer in time</source>
        <translation>它没有及时响应</translation>
    </message>
    <message>
        <source>it was ended by signal %1</source>
        <translation>它被信号 %1 终止</translation>
    </message>
    <message>
        <source>it ended with status %1 and no message</source>
        <translation>它以状态 %1 结束，没有任何消息</translation>
    </message>
    <message>
        <source>it gave no version</source>
        <translation>它没有给出版本号</translation>
    </message>
    <message>
        <source>its vcvarsall.bat does not set it up</source>
        <translation>它的 vcvarsall.bat 无法完成设置</translation>
    </message>
    <message>
        <source>it was not tried, as the environment is not ready</source>
        <translation>环境尚未就绪，因此没有尝试</translation>
    </message>
    <message>
        <source>standard input</source>
        <translation>标准输入</translation>
    </message>
    <message>
        <source>there is no such file</source>
        <translation>没有这个文件</translation>
    </message>
    <message>
        <source>there is no such file, or you may not read it</source>
        <translation>没有这个文件，或者你无权读取它</translation>
    </message>
    <message>
        <source>it is a folder</source>
        <translation>它是文件夹</translation>
    </message>
    <message>
        <source>it is empty</source>
        <translation>它是空的</translation>
    </message>
    <message>
        <source>it has zero bytes in it, as UTF-16 has without a byte order mark; save it as UTF-8</source>
        <translation>其中含有零字节，像是没有字节顺序标记的 UTF-16；请另存为 UTF-8</translation>
    </message>
    <message>
        <source>it is not XML</source>
        <translation>它不是 XML</translation>
    </message>
    <message>
        <source>its tasks are not a list</source>
        <translation>它的 tasks 不是列表</translation>
    </message>
    <message>
        <source>YAML is indented with spaces, not tabs</source>
        <translation>YAML 应使用空格缩进，而不是制表符</translation>
    </message>
    <message>
        <source>JSON needs straight double quotes</source>
        <translation>JSON 需要半角的直双引号</translation>
    </message>
    <message>
        <source>JSON writes true, false and null, not Python&apos;s True, False and None</source>
        <translation>JSON 中应写 true、false 和 null，而不是 Python 的 True、False 和 None</translation>
    </message>
    <message>
        <source>a quote is not closed</source>
        <translation>有引号没有闭合</translation>
    </message>
    <message>
        <source>%1 needs double quotes around it</source>
        <translation>%1 需要用双引号括起来</translation>
    </message>
    <message>
        <source>a closing bracket is missing</source>
        <translation>缺少右括号</translation>
    </message>
    <message>
        <source>a comma is missing before this</source>
        <translation>此处之前缺少逗号</translation>
    </message>
    <message>
        <source>it is a list, not a set of keys</source>
        <translation>它是列表，而不是键值对</translation>
    </message>
    <message>
        <source>its version.txt holds no version</source>
        <translation>它的 version.txt 中没有版本号</translation>
    </message>
    <message>
        <source>it is damaged, or is no wheel</source>
        <translation>它已损坏，或者不是 wheel</translation>
    </message>
    <message>
        <source>it holds no DeepSpeed</source>
        <translation>其中没有 DeepSpeed</translation>
    </message>
    <message>
        <source>its entry %1 lies outside the package&apos;s folders</source>
        <translation>其中的条目 %1 位于该软件包的文件夹之外</translation>
    </message>
    <message>
        <source>it unpacks to more than %1</source>
        <translation>它解压后超过 %1</translation>
    </message>
    <message>
        <source>it does not match the checksum in the manifest beside it</source>
        <translation>它与旁边清单中的校验和不符</translation>
    </message>
    <message>
        <source>its wheel cannot be read</source>
        <translation>无法读取它的 wheel</translation>
    </message>
    <message>
        <source>it has no op_builder.all_ops.ALL_OPS</source>
        <translation>它没有 op_builder.all_ops.ALL_OPS</translation>
    </message>
    <message>
        <source>its input after 8-bit rounding</source>
        <translation>8 位舍入后的输入</translation>
    </message>
    <message>
        <source>its input after FP8 rounding</source>
        <translation>FP8 舍入后的输入</translation>
    </message>
    <message>
        <source>silu(gate) * up</source>
        <translation>silu(gate) * up</translation>
    </message>
    <message>
        <source>adding the bias in torch</source>
        <translation>在 torch 中加上偏置的结果</translation>
    </message>
    <message>
        <source>the sequence&apos;s last token</source>
        <translation>序列的最后一个 token</translation>
    </message>
    <message>
        <source>a matrix product</source>
        <translation>矩阵乘积</translation>
    </message>
    <message>
        <source>softmax attention</source>
        <translation>softmax 注意力</translation>
    </message>
    <message>
        <source>the folder for Opwright&apos;s cache does not allow direct I/O</source>
        <translation>Opwright 的缓存文件夹不支持直接 I/O</translation>
    </message>
    <message>
        <source>the bytes to be written</source>
        <translation>待写入的字节</translation>
    </message>
    <message>
        <source>the bytes written to disk and read back</source>
        <translation>写入磁盘再读回的字节</translation>
    </message>
    <message>
        <source>the GPUDirect Storage driver (nvidia-fs) is not loaded</source>
        <translation>没有加载 GPUDirect Storage 驱动（nvidia-fs）</translation>
    </message>
    <message>
        <source>it cannot tell its locked memory from ordinary memory</source>
        <translation>它分不清自己的锁页内存和普通内存</translation>
    </message>
    <message>
        <source>the bytes stored in locked memory</source>
        <translation>存入锁页内存的字节</translation>
    </message>
    <message>
        <source>torch&apos;s byte view</source>
        <translation>torch 的字节视图</translation>
    </message>
    <message>
        <source>its host buffer does not mirror the GPU tensor</source>
        <translation>它的主机缓冲区与 GPU 张量不一致</translation>
    </message>
    <message>
        <source>the values sent through its buffers</source>
        <translation>经其缓冲区传送的值</translation>
    </message>
    <message>
        <source>this release has no all-reduce that works outside a process group</source>
        <translation>这个版本没有能在进程组之外使用的 all-reduce</translation>
    </message>
    <message>
        <source>the sum over two processes</source>
        <translation>两个进程的总和</translation>
    </message>
    <message>
        <source>this release needs a whole training engine to run it</source>
        <translation>这个版本需要完整的训练引擎才能运行它</translation>
    </message>
    <message>
        <source>the parameter gathered over one rank</source>
        <translation>在单个 rank 上汇集的参数</translation>
    </message>
    <message>
        <source>it runs only inside a job with two GPUs</source>
        <translation>它只能在有两块 GPU 的作业中运行</translation>
    </message>
    <message>
        <source>Lion in plain torch</source>
        <translation>纯 torch 实现的 Lion</translation>
    </message>
    <message>
        <source>LAMB in plain torch</source>
        <translation>纯 torch 实现的 LAMB</translation>
    </message>
    <message>
        <source>a BERT layer in plain torch</source>
        <translation>纯 torch 实现的 BERT 层</translation>
    </message>
    <message>
        <source>DeepSpeed would compile it at run time</source>
        <translation>DeepSpeed 会在运行时才编译它</translation>
    </message>
    <message>
        <source>this DeepSpeed does not have it</source>
        <translation>这个 DeepSpeed 没有它</translation>
    </message>
    <message>
        <source>it was loaded from %1</source>
        <translation>它是从 %1 加载的</translation>
    </message>
    <message>
        <source>torch&apos;s product</source>
        <translation>torch 的乘积</translation>
    </message>
    <message>
        <source>its C++ code matches plain torch</source>
        <translation>其 C++ 代码与纯 torch 一致</translation>
    </message>
    <message>
        <source>its C++ code ran, but its kernel needs a GPU</source>
        <translation>其 C++ 代码已运行，但其内核需要 GPU</translation>
    </message>
    <message>
        <source>its C++ code and its CUDA kernel match plain torch</source>
        <translation>其 C++ 代码和 CUDA 内核都与纯 torch 一致</translation>
    </message>
    <message>
        <source>no GPU is available to run it</source>
        <translation>没有可用来运行它的 GPU</translation>
    </message>
    <message>
        <source>its result has shape %1, unlike %2</source>
        <translation>其结果的形状是 %1，与“%2”不同</translation>
    </message>
    <message>
        <source>it is %1 from %2; the limit is %3</source>
        <translation>它与“%2”相差 %1，上限是 %3</translation>
    </message>
    <message>
        <source>equals %1</source>
        <translation>与“%1”相等</translation>
    </message>
    <message>
        <source>matches %1 within %2</source>
        <translation>与“%1”一致，误差不超过 %2</translation>
    </message>
    <message>
        <source>%1 is not one compile followed by one link</source>
        <translation>%1 不是一次编译加一次链接</translation>
    </message>
    <message>
        <source>%1 needs device linking</source>
        <translation>%1 需要设备链接</translation>
    </message>
    <message>
        <source>its setup.py does not compile through torch and ninja</source>
        <translation>它的 setup.py 不通过 torch 和 ninja 编译</translation>
    </message>
    <message>
        <source>its setup.py does not use torch&apos;s build_ext</source>
        <translation>它的 setup.py 没有使用 torch 的 build_ext</translation>
    </message>
    <message>
        <source>HTTP status %1</source>
        <translation>HTTP 状态 %1</translation>
    </message>
    <message>
        <source>pip download failed</source>
        <translation>pip download 失败</translation>
    </message>
    <message>
        <source>it has more than %1 GiB or %2 entries</source>
        <translation>它超过了 %1 GiB 或 %2 个条目</translation>
    </message>
    <message>
        <source>its entry %1 is not a plain file inside the archive</source>
        <translation>其中的条目 %1 不是压缩包内的普通文件</translation>
    </message>
    <message>
        <source>its link %1 points outside the archive</source>
        <translation>其中的链接 %1 指向压缩包之外</translation>
    </message>
    <message>
        <source>its entry %1 lies behind a link</source>
        <translation>其中的条目 %1 位于链接之后</translation>
    </message>
    <message>
        <source>it goes on long after its last entry</source>
        <translation>最后一个条目之后还有大量数据</translation>
    </message>
    <message>
        <source>it has no %1</source>
        <translation>其中没有 %1</translation>
    </message>
    <message>
        <source>%1 cannot be copied (%2)</source>
        <translation>无法复制 %1（%2）</translation>
    </message>
    <message>
        <source>it is damaged, or not a .tar.gz archive</source>
        <translation>它已损坏，或者不是 .tar.gz 压缩包</translation>
    </message>
    <message>
        <source>Opwright has no numeric check for it</source>
        <translation>Opwright 没有针对它的数值检查</translation>
    </message>
    <message>
        <source>To keep this release, leave async_io out. Other ops may fail next</source>
        <translation>如要保留此版本，请去掉 async_io。之后其他算子仍可能失败</translation>
    </message>
    <message>
        <source>Or build the wheel with a full Python of the same version and the same torch, and install that wheel here.</source>
        <translation>或者用版本相同、torch 也相同的完整 Python 构建 wheel，再在这里安装。</translation>
    </message>
    <message>
        <source>pip cannot build in the embeddable Python of a portable application, which does not import from setup.py&apos;s folder.</source>
        <translation>pip 无法在便携应用的嵌入式 Python 中构建，因为它不会从 setup.py 所在的文件夹导入。</translation>
    </message>
    <message>
        <source>Build without --engine stock.</source>
        <translation>构建时不要使用 --engine stock。</translation>
    </message>
    <message>
        <source>The path of {path} is so long that {title}&apos;s files would pass the 260 characters that Windows allows while they are installed.</source>
        <translation>{path} 的路径太长，安装期间 {title} 的文件路径会超过 Windows 允许的 260 个字符。</translation>
    </message>
    <message>
        <source>Move the environment, or the application that has it, to a shorter folder.</source>
        <translation>将该环境或包含它的应用移到路径更短的文件夹。</translation>
    </message>
    <message>
        <source>nvcc may not find the files in {path}, as it can misread letters outside ASCII.</source>
        <translation>nvcc 可能找不到 {path} 中的文件，因为它可能读错非 ASCII 字符。</translation>
    </message>
    <message>
        <source>If the kernels do not compile, move that folder to a path in plain ASCII.</source>
        <translation>如果内核无法编译，请将该文件夹移到纯 ASCII 路径。</translation>
    </message>
    <message>
        <source>Smart App Control, or your organisation&apos;s policy, keeps Windows from loading files that are not signed. Compiled ops are not, so building them again does not help.</source>
        <translation>智能应用控制或你所在组织的策略阻止 Windows 加载未签名的文件。编译出的算子没有签名，因此重新构建无济于事。</translation>
    </message>
    <message>
        <source>On your own computer, turn Smart App Control off in Windows Security, under App &amp; browser control. Otherwise ask the administrator to allow the environment&apos;s folder.</source>
        <translation>如果是你自己的电脑，请在 Windows 安全中心的“应用和浏览器控制”中关闭智能应用控制。否则请管理员放行该环境的文件夹。</translation>
    </message>
    <message>
        <source>Or work in WSL, which the policy does not cover.</source>
        <translation>或者在不受该策略限制的 WSL 中工作。</translation>
    </message>
    <message>
        <source>torch.distributed asks for libuv by default, and this torch for Windows is built without it.</source>
        <translation>torch.distributed 默认使用 libuv，而这个 Windows 版 torch 构建时未包含它。</translation>
    </message>
    <message>
        <source>Have it do without</source>
        <translation>让它不使用 libuv</translation>
    </message>
    <message>
        <source>The run asks for NCCL, which this torch lacks. No torch for Windows has it.</source>
        <translation>这次运行需要 NCCL，而这个 torch 没有。Windows 版的 torch 都没有 NCCL。</translation>
    </message>
    <message>
        <source>Use gloo: call deepspeed.init_distributed(dist_backend=&quot;gloo&quot;) before deepspeed.initialize.</source>
        <translation>使用 gloo：在 deepspeed.initialize 之前调用 deepspeed.init_distributed(dist_backend=&quot;gloo&quot;)。</translation>
    </message>
    <message>
        <source>The headers of CUDA 13.2 and newer refuse cl&apos;s traditional preprocessor.</source>
        <translation>CUDA 13.2 及更新版本的头文件不接受 cl 的传统预处理器。</translation>
    </message>
    <message>
        <source>Turn on the standard one</source>
        <translation>启用标准预处理器</translation>
    </message>
    <message>
        <source>torch 2.10 and 2.11 name a parameter &apos;small&apos;, which windows.h defines as a macro.</source>
        <translation>torch 2.10 和 2.11 将一个参数命名为“small”，而 windows.h 把它定义成了宏。</translation>
    </message>
    <message>
        <source>Keep that macro out</source>
        <translation>排除该宏</translation>
    </message>
    <message>
        <source>Or use torch 2.12 or newer.</source>
        <translation>或者使用 torch 2.12 或更新版本。</translation>
    </message>
    <message>
        <source>The linker cannot find {library}.lib. conda keeps CUDA 12&apos;s in Library\lib where torch looks in lib\x64, and NVIDIA&apos;s wheels have none for cuBLAS and cuRAND.</source>
        <translation>链接器找不到 {library}.lib。conda 把 CUDA 12 的库放在 Library\lib，而 torch 在 lib\x64 中查找；NVIDIA 的 wheel 则不含 cuBLAS 和 cuRAND 的导入库。</translation>
    </message>
    <message>
        <source>Or add the folder that has {library}.lib to LIB.</source>
        <translation>或者将含有 {library}.lib 的文件夹加入 LIB。</translation>
    </message>
    <message>
        <source>The portable compiler cannot build it in DeepSpeed {release}. It needs gcc.</source>
        <translation>便携编译器无法在 DeepSpeed {release} 中构建它。它需要 gcc。</translation>
    </message>
    <message>
        <source>The portable compiler cannot build it in DeepSpeed {release}. It needs Visual Studio, or Linux.</source>
        <translation>便携编译器无法在 DeepSpeed {release} 中构建它。它需要 Visual Studio 或 Linux。</translation>
    </message>
    <message>
        <source>The portable compiler needs torch {oldest} or newer.</source>
        <translation>便携编译器需要 torch {oldest} 或更新版本。</translation>
    </message>
    <message>
        <source>The portable compiler cannot use CUDA {cuda}. It takes the toolkits from {from} on and before {before}.</source>
        <translation>便携编译器无法使用 CUDA {cuda}。它支持不低于 {from} 且低于 {before} 的工具包。</translation>
    </message>
    <message>
        <source>The portable compiler is only for x86-64 processors.</source>
        <translation>便携编译器仅适用于 x86-64 处理器。</translation>
    </message>
    <message>
        <source>The portable compiler takes these files from Python and torch, and this environment lacks them: {found}.</source>
        <translation>便携编译器需要 Python 和 torch 中的这些文件，而此环境缺少它们：{found}。</translation>
    </message>
    <message>
        <source>The portable compiler does not work here: {detail}</source>
        <translation>便携编译器在这里无法工作：{detail}</translation>
    </message>
    <message>
        <source>Remove it, so that it is downloaded again</source>
        <translation>删除它，以便重新下载</translation>
    </message>
    <message>
        <source>If a virus scanner or a policy keeps programs in your own folders from starting, set OPWRIGHT_HOME to a folder that is allowed.</source>
        <translation>如果杀毒软件或策略禁止启动你自己文件夹中的程序，请将 OPWRIGHT_HOME 设为允许的文件夹。</translation>
    </message>
    <message>
        <source>The portable compiler could not be downloaded from your package index ({detail}). The next try goes on from what has arrived.</source>
        <translation>无法从你的软件包索引下载便携编译器（{detail}）。下次尝试会从已下载的部分继续。</translation>
    </message>
    <message>
        <source>Or download {name} elsewhere, and set PIP_FIND_LINKS to its folder.</source>
        <translation>或者在别处下载 {name}，并将 PIP_FIND_LINKS 设为它所在的文件夹。</translation>
    </message>
    <message>
        <source>What your package index gave as {detail} is not the file that Opwright knows, and has been deleted.</source>
        <translation>你的软件包索引提供的 {detail} 与 Opwright 已知的文件不符，已被删除。</translation>
    </message>
    <message>
        <source>Try again. If it stays so, your mirror&apos;s copy is bad: download {name} elsewhere, and set PIP_FIND_LINKS to its folder and PIP_NO_INDEX to 1.</source>
        <translation>请重试。如果仍然如此，说明镜像上的副本已损坏：请在别处下载 {name}，将 PIP_FIND_LINKS 设为它所在的文件夹，并将 PIP_NO_INDEX 设为 1。</translation>
    </message>
    <message>
        <source>Download CUDA {toolkitToGet} into Opwright&apos;s own folder, and build with it</source>
        <translation>将 CUDA {toolkitToGet} 下载到 Opwright 自己的文件夹，并用它构建</translation>
    </message>
    <message>
        <source>Download CUDA {toolkitToGet} from conda-forge into Opwright&apos;s own folder, and build with it</source>
        <translation>从 conda-forge 将 CUDA {toolkitToGet} 下载到 Opwright 自己的文件夹，并用它构建</translation>
    </message>
    <message>
        <source>Install the CUDA {toolkitToGet} toolkit, as an administrator</source>
        <translation>以管理员身份安装 CUDA {toolkitToGet} 工具包</translation>
    </message>
    <message>
        <source>Use the portable compiler, which needs no administrator and builds the optimizers and most kernels</source>
        <translation>使用便携编译器：它无需管理员权限，可构建优化器和大多数内核</translation>
    </message>
    <message>
        <source>Build without --compiler portable.</source>
        <translation>构建时不要使用 --compiler portable。</translation>
    </message>
    <message>
        <source>Install torch from PyTorch&apos;s own index, since PyPI&apos;s has no CUDA on Windows. This one is for an RTX 20 or newer with driver 580 or newer</source>
        <translation>从 PyTorch 自己的索引安装 torch，因为 PyPI 上的 Windows 版不含 CUDA。此命令适用于 RTX 20 或更新的显卡，驱动版本需为 580 或更高</translation>
    </message>
    <message>
        <source>Or have nvcc take this toolset all the same. Neither NVIDIA nor Microsoft supports that, so only the trial and the ops&apos; checks tell whether it works</source>
        <translation>或者强制 nvcc 接受此工具集。NVIDIA 和 Microsoft 都不支持这样做，因此只有试编译和算子检查才能说明是否可行</translation>
    </message>
    <message>
        <source>Or move to a newer toolkit. Any of torch&apos;s major CUDA version will do.</source>
        <translation>或者改用更新的工具包。只要 CUDA 主版本与 torch 的相同即可。</translation>
    </message>
    <message>
        <source>Let utils cast tensors of 2 GiB and more. It counts their bytes in a long, which has 32 bits on Windows.</source>
        <translation>让 utils 能转换 2 GiB 及以上的张量。它用 long 计算字节数，而 long 在 Windows 上只有 32 位。</translation>
    </message>
    <message>
        <source>Have ranks talk through torch&apos;s gloo. DeepSpeed would compile deepspeed_shm_comm at every first start, which takes gcc.</source>
        <translation>让各进程通过 torch 的 gloo 通信。否则 DeepSpeed 会在首次启动时编译 deepspeed_shm_comm，而这需要 gcc。</translation>
    </message>
    <message>
        <source>Keep std::mutex working with the older msvcp140.dll that some environments bring. Code from toolset 14.40 and newer crashes with it otherwise.</source>
        <translation>让 std::mutex 在某些环境自带的旧版 msvcp140.dll 下也能工作。否则工具集 14.40 及更新版本生成的代码会崩溃。</translation>
    </message>
    <message>
        <source>Let DeepSpeed be imported where triton is installed. This release starts df, which Windows lacks.</source>
        <translation>让 DeepSpeed 在装有 triton 的环境中也能导入。此版本会启动 df，而 Windows 没有该命令。</translation>
    </message>
    <message>
        <source>Define USE_CUDA, keep windows.h&apos;s macro &apos;small&apos; out, and use cl&apos;s standard preprocessor, without which the headers of this torch and of CUDA 13.2 do not compile under nvcc.</source>
        <translation>定义 USE_CUDA，排除 windows.h 的宏“small”，并使用 cl 的标准预处理器，否则此 torch 和 CUDA 13.2 的头文件无法在 nvcc 下编译。</translation>
    </message>
    <message>
        <source>Downloading the portable compiler</source>
        <translation>正在下载便携编译器</translation>
    </message>
    <message>
        <source>The portable compiler is used, as no Visual Studio here suits this build.</source>
        <translation>这里没有适合此次构建的 Visual Studio，因此使用便携编译器。</translation>
    </message>
    <message>
        <source>Download the portable compiler, %1, from your package index into %2.</source>
        <translation>从你的软件包索引将便携编译器（%1）下载到 %2。</translation>
    </message>
    <message>
        <source>Install torch %1 into it from %2: a download of about 3 GB.</source>
        <translation>从 %2 将 torch %1 安装到其中：约需下载 3 GB。</translation>
    </message>
    <message>
        <source>it crashed with status %1</source>
        <translation>它崩溃了，状态码为 %1</translation>
    </message>
    <message>
        <source>it was not tried, as the portable compiler comes with the first build</source>
        <translation>未进行测试，因为便携编译器要在首次构建时才会下载</translation>
    </message>
    <message>
        <source>it does not list %1</source>
        <translation>其中没有列出 %1</translation>
    </message>
    <message>
        <source>Install torch, setuptools and wheel first, and then repeat your command with --no-build-isolation.</source>
        <translation>先安装 torch、setuptools 和 wheel，再加上 --no-build-isolation 重新运行你的命令。</translation>
    </message>
    <message>
        <source>torch does not import within the {size} of address space that ulimit -v allows here ({detail}).</source>
        <translation>在 ulimit -v 所允许的 {size} 地址空间内，torch 无法导入（{detail}）。</translation>
    </message>
    <message>
        <source>Lift the limit</source>
        <translation>取消该限制</translation>
    </message>
    <message>
        <source>If you may not, as on a login node, run Opwright in a job on a compute node.</source>
        <translation>如果不允许（例如在登录节点上），请在计算节点的作业中运行 Opwright。</translation>
    </message>
    <message>
        <source>This Python has no module {module}. Its package is not installed, or went into another environment.</source>
        <translation>这个 Python 没有模块 {module}。它所属的软件包没有安装，或装到了另一个环境。</translation>
    </message>
    <message>
        <source>Install the package that has it, which may go by another name. The project&apos;s requirements should list it.</source>
        <translation>安装包含它的软件包，包名可能不同。项目的依赖列表中应当有它。</translation>
    </message>
    <message>
        <source>The application found no DeepSpeed, and went on without it.</source>
        <translation>应用没有找到 DeepSpeed，在没有它的情况下继续运行。</translation>
    </message>
    <message>
        <source>DeepSpeed&apos;s commands are not on PATH. The environment is not active, or DeepSpeed went into another one.</source>
        <translation>DeepSpeed 的命令不在 PATH 中。环境没有激活，或 DeepSpeed 装到了另一个环境。</translation>
    </message>
    <message>
        <source>Start the launcher through the environment&apos;s Python</source>
        <translation>通过该环境的 Python 启动启动器</translation>
    </message>
    <message>
        <source>Activate the environment. After pip install --user, add ~/.local/bin to PATH.</source>
        <translation>激活该环境。如果用了 pip install --user，请将 ~/.local/bin 加入 PATH。</translation>
    </message>
    <message>
        <source>In releases without deepspeed.bat, start one process with plain python.</source>
        <translation>在没有 deepspeed.bat 的版本中，直接用 python 启动单个进程。</translation>
    </message>
    <message>
        <source>The script was started without a launcher, so nothing told it its rank. DeepSpeed then looks for MPI.</source>
        <translation>脚本不是通过启动器启动的，因此不知道自己的 rank。此时 DeepSpeed 会去查找 MPI。</translation>
    </message>
    <message>
        <source>Start it with deepspeed, torchrun or accelerate launch, also for one GPU.</source>
        <translation>用 deepspeed、torchrun 或 accelerate launch 启动它，只有一块 GPU 时也是如此。</translation>
    </message>
    <message>
        <source>For one process, as in a notebook, set RANK=0, LOCAL_RANK=0, WORLD_SIZE=1, MASTER_ADDR=localhost and MASTER_PORT=29500.</source>
        <translation>如果只有一个进程（例如在 notebook 中），请设置 RANK=0、LOCAL_RANK=0、WORLD_SIZE=1、MASTER_ADDR=localhost 和 MASTER_PORT=29500。</translation>
    </message>
    <message>
        <source>If you do start it with mpirun, install mpi4py.</source>
        <translation>如果你确实用 mpirun 启动，请安装 mpi4py。</translation>
    </message>
    <message>
        <source>The launcher cannot reach a host of the hostfile by ssh without a password, or lacks pdsh to do it with.</source>
        <translation>启动器无法通过免密 ssh 连接 hostfile 中的某台主机，或缺少为此所需的 pdsh。</translation>
    </message>
    <message>
        <source>Make &apos;ssh HOST hostname&apos; work from this node to every host, itself included, and install pdsh.</source>
        <translation>确保从本节点到每台主机（包括它自己）都能运行“ssh HOST hostname”，并安装 pdsh。</translation>
    </message>
    <message>
        <source>For one node, leave out the hostfile.</source>
        <translation>如果只有一个节点，请不要使用 hostfile。</translation>
    </message>
    <message>
        <source>The application accepts only some releases of {module}, and not the installed one[[, {version}]].</source>
        <translation>应用只接受 {module} 的某些版本，不接受已安装的版本[[ {version}]]。</translation>
    </message>
    <message>
        <source>Install a release in the range that the message gives.</source>
        <translation>安装消息所给范围内的版本。</translation>
    </message>
    <message>
        <source>Or update the application.</source>
        <translation>或者更新该应用。</translation>
    </message>
    <message>
        <source>Install the release of {module} that the project&apos;s requirements name.</source>
        <translation>安装项目依赖列表所指定的 {module} 版本。</translation>
    </message>
    <message>
        <source>numpy 2 has removed something that this code uses. torch works with it from 2.3 on.</source>
        <translation>numpy 2 删除了这段代码用到的内容。torch 从 2.3 起支持它。</translation>
    </message>
    <message>
        <source>This torch is built without torch.distributed, as those for Jetson and older ones for Windows and macOS are.</source>
        <translation>这个 torch 构建时未包含 torch.distributed，Jetson 版以及较旧的 Windows 和 macOS 版就是如此。</translation>
    </message>
    <message>
        <source>Install a torch for which torch.distributed.is_available() is true. For a Jetson, NVIDIA has containers with one.</source>
        <translation>安装 torch.distributed.is_available() 为真的 torch。对于 Jetson，NVIDIA 提供了带有这种 torch 的容器。</translation>
    </message>
    <message>
        <source>In a container image that is meant for it, allow installs</source>
        <translation>如果这是专为此准备的容器镜像，允许安装</translation>
    </message>
    <message>
        <source>The package index has no such release[[ of {module}]] for this Python and system.</source>
        <translation>软件包索引中没有适用于这个 Python 和系统的该版本[[（{module}）]]。</translation>
    </message>
    <message>
        <source>Choose one of the versions that the message lists. If it lists none, check the name, and whether the package exists for your Python and system.</source>
        <translation>从消息列出的版本中选一个。如果一个都没有列出，请检查名称，以及该软件包是否支持你的 Python 和系统。</translation>
    </message>
    <message>
        <source>The index has this release. An old pip threw it away because its setup.py failed, and then said that it does not exist.</source>
        <translation>索引中有这个版本。旧版 pip 因其 setup.py 失败而丢弃了它，随后又说它不存在。</translation>
    </message>
    <message>
        <source>Update pip, which then shows the real error</source>
        <translation>更新 pip，它就会显示真正的错误</translation>
    </message>
    <message>
        <source>The ops will not run on this machine&apos;s {gpu}, which has architecture {arch}. They will on its other GPUs.</source>
        <translation>算子无法在本机的 {gpu}（架构 {arch}）上运行，但可以在其他 GPU 上运行。</translation>
    </message>
    <message>
        <source>Keep that one out of your runs with CUDA_VISIBLE_DEVICES.</source>
        <translation>用 CUDA_VISIBLE_DEVICES 让运行时不使用那块 GPU。</translation>
    </message>
    <message>
        <source>The GPU is too old for {otherPackage}.</source>
        <translation>这块 GPU 对 {otherPackage} 来说太旧。</translation>
    </message>
    <message>
        <source>Do without it, or use a GPU of architecture 8.0 or newer.</source>
        <translation>不使用它，或改用架构 8.0 或更新的 GPU。</translation>
    </message>
    <message>
        <source>A kernel uses half-precision arithmetic that is not declared. One of the GPU architectures is too old for it, or the source is.</source>
        <translation>某个内核用到了未声明的半精度运算。某个 GPU 架构太旧，或者源码太旧。</translation>
    </message>
    <message>
        <source>{value} hides every GPU of this machine.</source>
        <translation>{value} 隐藏了本机的所有 GPU。</translation>
    </message>
    <message>
        <source>To build for them, unset it or name their architectures with --arch.</source>
        <translation>如要为它们构建，请取消该变量，或用 --arch 指定它们的架构。</translation>
    </message>
    <message>
        <source>nvidia-smi fails, and torch can use no GPU either, so it is not known whether this machine has one: {detail}</source>
        <translation>nvidia-smi 运行失败，torch 也无法使用任何 GPU，因此无法确定本机是否有 GPU：{detail}</translation>
    </message>
    <message>
        <source>If the driver was updated, restart the machine. If it is older than torch needs, update it.</source>
        <translation>如果刚更新过驱动，请重启机器。如果驱动比 torch 要求的旧，请更新它。</translation>
    </message>
    <message>
        <source>On a login node, name the architectures of the GPUs that will run the ops, such as --arch &quot;8.0;9.0&quot;.</source>
        <translation>在登录节点上，请指定将运行这些算子的 GPU 的架构，例如 --arch &quot;8.0;9.0&quot;。</translation>
    </message>
    <message>
        <source>{compiler} works, but not with the flags that the build would take from {found}: {detail}</source>
        <translation>{compiler} 可以工作，但不接受构建将从 {found} 取得的选项：{detail}</translation>
    </message>
    <message>
        <source>On a cluster, unload the module that sets them.</source>
        <translation>在集群上，卸载设置这些变量的 module。</translation>
    </message>
    <message>
        <source>The source counts on a standard header that newer compilers no longer bring in by themselves.</source>
        <translation>源码依赖一个标准头文件，而较新的编译器不再自动引入它。</translation>
    </message>
    <message>
        <source>Add #include &lt;cstdint&gt; to the file in the message, or &lt;cfloat&gt; for FLT_MAX, or the header that the compiler suggests.</source>
        <translation>在消息所指的文件中加入 #include &lt;cstdint&gt;；FLT_MAX 需要 &lt;cfloat&gt;；或加入编译器建议的头文件。</translation>
    </message>
    <message>
        <source>Or build with gcc 12 or older.</source>
        <translation>或者用 gcc 12 或更旧的版本构建。</translation>
    </message>
    <message>
        <source>{level} is a level of x86 processors, and this machine&apos;s compiler builds for Arm.</source>
        <translation>{level} 是 x86 处理器的级别，而本机的编译器为 Arm 构建。</translation>
    </message>
    <message>
        <source>This source needs an x86 processor, and this machine has another, such as Arm.</source>
        <translation>这份源码需要 x86 处理器，而本机是其他处理器，例如 Arm。</translation>
    </message>
    <message>
        <source>On a machine with a GPU, DeepSpeed should not be building its ops for the CPU. Use a CUDA build of torch, and choose it</source>
        <translation>在有 GPU 的机器上，DeepSpeed 不应为 CPU 构建算子。请使用 CUDA 版的 torch，并选择它</translation>
    </message>
    <message>
        <source>Look for a release of {otherPackage} that supports this processor.</source>
        <translation>查找支持这种处理器的 {otherPackage} 版本。</translation>
    </message>
    <message>
        <source>The source lacks a library that it takes from a git submodule[[: there is no {header}]]. A zip download and a plain clone leave those out.</source>
        <translation>源码缺少一个来自 git 子模块的库[[：没有 {header}]]。zip 下载和普通克隆都不包含子模块。</translation>
    </message>
    <message>
        <source>Fetch them in the checkout</source>
        <translation>在检出目录中获取它们</translation>
    </message>
    <message>
        <source>For a zip download, clone it instead, with --recursive.</source>
        <translation>如果是 zip 下载，请改用带 --recursive 的克隆。</translation>
    </message>
    <message>
        <source>triton is missing, or is not a version that {otherPackage} works with.</source>
        <translation>缺少 triton，或其版本不适用于 {otherPackage}。</translation>
    </message>
    <message>
        <source>Install the triton that your torch asks for. On Windows it is called triton-windows.</source>
        <translation>安装你的 torch 所要求的 triton。在 Windows 上它叫 triton-windows。</translation>
    </message>
    <message>
        <source>The compiled module was loaded before torch, whose libraries it needs.</source>
        <translation>编译出的模块在 torch 之前加载，而它需要 torch 的库。</translation>
    </message>
    <message>
        <source>Put &apos;import torch&apos; before that import.</source>
        <translation>在该导入语句之前加上“import torch”。</translation>
    </message>
    <message>
        <source>If it is there already, the module was built for another torch: build it again.</source>
        <translation>如果已经加了，说明该模块是为另一个 torch 构建的：请重新构建。</translation>
    </message>
    <message>
        <source>The package is installed without its compiled module[[, {module}]], or that module failed to load earlier.</source>
        <translation>软件包安装时缺少编译出的模块[[ {module}]]，或该模块此前加载失败。</translation>
    </message>
    <message>
        <source>Build it again without isolation, with a CUDA toolkit in sight</source>
        <translation>在能找到 CUDA 工具包的情况下，不使用隔离重新构建</translation>
    </message>
    <message>
        <source>Install it from its source again, with --no-build-isolation and CUDA_HOME set. Some, such as apex, compile only if an option asks for it.</source>
        <translation>设置 CUDA_HOME，并用 --no-build-isolation 从源码重新安装。有些软件包（如 apex）只有在指定选项时才会编译。</translation>
    </message>
    <message>
        <source>Start Python outside its source folder, whose unbuilt copy comes first.</source>
        <translation>在其源码文件夹之外启动 Python，否则会优先导入未构建的副本。</translation>
    </message>
    <message>
        <source>The package found no compiled module, and goes on without it. Its GPU code will be slow or fail.</source>
        <translation>软件包没有找到编译出的模块，在没有它的情况下继续运行。它的 GPU 代码会很慢或失败。</translation>
    </message>
    <message>
        <source>Install it from its source again, with --no-build-isolation and CUDA_HOME set.</source>
        <translation>设置 CUDA_HOME，并用 --no-build-isolation 从源码重新安装。</translation>
    </message>
    <message>
        <source>The source[[ of {otherPackage}]] is written for another torch: it uses something that this one does not have.</source>
        <translation>源码[[（{otherPackage}）]]是为另一个 torch 编写的：它用到了这个 torch 没有的内容。</translation>
    </message>
    <message>
        <source>Use a release of it that is as old as your torch, or the torch that its instructions name.</source>
        <translation>使用与你的 torch 同时期的版本，或使用其说明所指定的 torch。</translation>
    </message>
    <message>
        <source>In old sources, AT_CHECK is now TORCH_CHECK, the THC headers are gone, and .type() in a dispatch macro is .scalar_type().</source>
        <translation>对于旧源码：AT_CHECK 现在是 TORCH_CHECK，THC 头文件已删除，分派宏中的 .type() 现在是 .scalar_type()。</translation>
    </message>
    <message>
        <source>The installed ops are stale here: they may use instructions that this processor lacks ({features}).</source>
        <translation>已安装的算子在这里已失效：它们可能用到这个处理器没有的指令（{features}）。</translation>
    </message>
    <message>
        <source>Build them again for all the processors that share this environment</source>
        <translation>为共用此环境的所有处理器重新构建</translation>
    </message>
    <message>
        <source>The link ran although nothing was compiled. That follows from the advice to change &apos;ninja -v&apos; to &apos;ninja --version&apos; in torch&apos;s cpp_extension.py.</source>
        <translation>没有编译任何文件就进行了链接。这通常是因为按某些建议把 torch 的 cpp_extension.py 中的“ninja -v”改成了“ninja --version”。</translation>
    </message>
    <message>
        <source>Change that back, build again, and explain the error that ninja then shows.</source>
        <translation>把它改回去，重新构建，再分析 ninja 随后显示的错误。</translation>
    </message>
    <message>
        <source>With triton installed, DeepSpeed&apos;s inference package imports itself in a circle. It shows where an earlier import of triton has failed, as without a GPU.</source>
        <translation>装有 triton 时，DeepSpeed 的推理包会循环导入自身。如果此前导入 triton 失败（例如没有 GPU），这个问题就会出现。</translation>
    </message>
    <message>
        <source>Import DeepSpeed only in processes that see a GPU, or remove triton where there is none.</source>
        <translation>只在能看到 GPU 的进程中导入 DeepSpeed，或在没有 GPU 的地方卸载 triton。</translation>
    </message>
    <message>
        <source>The source archive of this release lacks files that its setup.py needs.</source>
        <translation>此版本的源码包缺少其 setup.py 所需的文件。</translation>
    </message>
    <message>
        <source>Use the next release, or a git checkout.</source>
        <translation>使用下一个版本，或使用 git 检出。</translation>
    </message>
    <message>
        <source>Something failed, but the error that says why is not in this log.</source>
        <translation>有步骤失败了，但说明原因的错误不在这份日志中。</translation>
    </message>
    <message>
        <source>Explain the whole log: the first error is often far above the last lines. pip prints more with -v.</source>
        <translation>请分析完整的日志：第一个错误往往远在最后几行之前。pip 加上 -v 会输出更多内容。</translation>
    </message>
    <message>
        <source>The log looks like {name}, but this environment has {here}, which rules that out. The log may be older than that package, or come from another environment.</source>
        <translation>日志看起来像 {name}，但此环境有 {here}，可以排除这个原因。日志可能早于该软件包，或来自另一个环境。</translation>
    </message>
    <message>
        <source>The sources or flags of {otherPackage} do not compile with Microsoft&apos;s compiler.</source>
        <translation>{otherPackage} 的源码或编译选项无法用 Microsoft 的编译器编译。</translation>
    </message>
    <message>
        <source>Look for a release or a wheel of it that is made for Windows, or work in WSL.</source>
        <translation>查找为 Windows 制作的版本或 wheel，或在 WSL 中工作。</translation>
    </message>
    <message>
        <source>torchrun can ignore that. Start one process with plain python, or use torch 2.3 or WSL.</source>
        <translation>torchrun 可能会忽略该设置。直接用 python 启动单个进程，或使用 torch 2.3 或 WSL。</translation>
    </message>
    <message>
        <source>This code imports {module}, which Python has only on Unix.</source>
        <translation>这段代码导入了 {module}，而 Python 只在 Unix 上有该模块。</translation>
    </message>
    <message>
        <source>Or work in WSL.</source>
        <translation>或者在 WSL 中工作。</translation>
    </message>
    <message>
        <source>DeepCompile&apos;s op includes torch&apos;s NCCL header, which needs Unix.</source>
        <translation>DeepCompile 的算子包含了 torch 的 NCCL 头文件，而它需要 Unix。</translation>
    </message>
    <message>
        <source>Leave it out</source>
        <translation>去掉它</translation>
    </message>
    <message>
        <source>With triton installed, DeepSpeed before 0.16.3 starts Unix&apos;s df when it is imported.</source>
        <translation>装有 triton 时，0.16.3 之前的 DeepSpeed 在导入时会启动 Unix 的 df。</translation>
    </message>
    <message>
        <source>Or remove triton.</source>
        <translation>或者卸载 triton。</translation>
    </message>
    <message>
        <source>Or take that out of the configuration. DeepSpeed rejects it even when it is switched off.</source>
        <translation>或者从配置中删掉它。即使该功能已关闭，DeepSpeed 也会拒绝。</translation>
    </message>
    <message>
        <source>This DeepSpeed has dropped a feature that the configuration names, and rejects its key even when it is switched off.</source>
        <translation>这个 DeepSpeed 已删除配置中提到的某项功能，即使该功能已关闭，也会拒绝对应的键。</translation>
    </message>
    <message>
        <source>Take that key out of the configuration.</source>
        <translation>从配置中删掉该键。</translation>
    </message>
    <message>
        <source>Or name the configuration with --config, and Opwright chooses a release that accepts it.</source>
        <translation>或者用 --config 指定配置，Opwright 会选择接受它的版本。</translation>
    </message>
    <message>
        <source>Nothing was undone: {failed} of the saved files are missing or altered, such as {name}. Putting back the rest would mix two releases.</source>
        <translation>没有撤销任何内容：保存的文件中有 {failed} 个缺失或被改动，例如 {name}。放回其余文件会把两个版本混在一起。</translation>
    </message>
    <message>
        <source>Move {path} away, and install the release that you want.</source>
        <translation>移走 {path}，再安装你想要的版本。</translation>
    </message>
    <message>
        <source>On a scratch disk, old files are often deleted by age. Keep environments elsewhere.</source>
        <translation>临时盘上的旧文件常会按时间被删除。请把环境放在别处。</translation>
    </message>
    <message>
        <source>Nothing was undone: the saved {package} needs {needed}, and the environment has moved on to {here}.</source>
        <translation>没有撤销任何内容：保存的 {package} 需要 {needed}，而环境中现在是 {here}。</translation>
    </message>
    <message>
        <source>Install {needed} again first. The saved files stay in {path}.</source>
        <translation>请先重新安装 {needed}。保存的文件仍在 {path} 中。</translation>
    </message>
    <message>
        <source>Nothing was undone: {package} was installed since, and requires {needed}.</source>
        <translation>没有撤销任何内容：之后安装了 {package}，它需要 {needed}。</translation>
    </message>
    <message>
        <source>Remove {package} first.</source>
        <translation>请先卸载 {package}。</translation>
    </message>
    <message>
        <source>Rename your {module}.py, or start Python outside the folder that has it or its unbuilt source.</source>
        <translation>重命名你的 {module}.py，或在含有它或其未构建源码的文件夹之外启动 Python。</translation>
    </message>
    <message>
        <source>{package} requires {needed}, and will no longer have that after this install.</source>
        <translation>{package} 需要 {needed}，此次安装后将不再满足。</translation>
    </message>
    <message>
        <source>Nothing was changed: {what} cannot be installed while {package} keeps the {needed} that it requires.</source>
        <translation>没有做任何更改：要让 {package} 保留它所需的 {needed}，就无法安装 {what}。</translation>
    </message>
    <message>
        <source>Update or remove {package} first.</source>
        <translation>请先更新或卸载 {package}。</translation>
    </message>
    <message>
        <source>{title} needs {needed}, but your constraints in {path} allow only {allowed}.</source>
        <translation>{title} 需要 {needed}，但你在 {path} 中的约束只允许 {allowed}。</translation>
    </message>
    <message>
        <source>Change that line, or choose a release that does with it by --deepspeed.</source>
        <translation>修改那一行，或用 --deepspeed 选择能接受它的版本。</translation>
    </message>
    <message>
        <source>These settings of pip do not apply to the packages that Opwright adds, which go into the environment with what they depend on: {found}.</source>
        <translation>Opwright 添加的软件包会连同其依赖装入环境，因此 pip 的这些设置对它们不生效：{found}。</translation>
    </message>
    <message>
        <source>To have them apply, install those packages with pip first.</source>
        <translation>如要让这些设置生效，请先用 pip 安装那些软件包。</translation>
    </message>
    <message>
        <source>{title} needs {package}, which is installed but does not import ({detail}).</source>
        <translation>{title} 需要 {package}，它已安装但无法导入（{detail}）。</translation>
    </message>
    <message>
        <source>Install it again, with what it depends on</source>
        <translation>连同其依赖重新安装</translation>
    </message>
    <message>
        <source>Files of {package} in {path} are not yours to move, as after an install with sudo.</source>
        <translation>你无权移动 {path} 中 {package} 的文件，用 sudo 安装后就会这样。</translation>
    </message>
    <message>
        <source>Have the administrator give them to you, or remove that package.</source>
        <translation>请管理员把这些文件交给你，或卸载该软件包。</translation>
    </message>
    <message>
        <source>{path} is on a disk that is mounted noexec, from which no compiled op can be loaded.</source>
        <translation>{path} 所在的磁盘以 noexec 方式挂载，无法从中加载编译出的算子。</translation>
    </message>
    <message>
        <source>Make the environment on another disk, with --new-env.</source>
        <translation>用 --new-env 在另一块磁盘上创建环境。</translation>
    </message>
    <message>
        <source>setuptools takes a part of {path} for a variable, so pip cannot build there.</source>
        <translation>setuptools 会把 {path} 的一部分当作变量，因此 pip 无法在那里构建。</translation>
    </message>
    <message>
        <source>If the log is about DeepSpeed, let Opwright build the ops</source>
        <translation>如果这份日志与 DeepSpeed 有关，让 Opwright 构建算子</translation>
    </message>
    <message>
        <source>Build {pipName} again for this torch, without the installer&apos;s cache</source>
        <translation>不使用安装工具的缓存，为这个 torch 重新构建 {pipName}</translation>
    </message>
    <message>
        <source>Build the package again, with --no-build-isolation and --no-cache-dir, and with its folder named build deleted.</source>
        <translation>删除其 build 文件夹，并用 --no-build-isolation 和 --no-cache-dir 重新构建该软件包。</translation>
    </message>
    <message>
        <source>If you took a ready wheel of {otherPackage}, take the one for your torch, its CUDA and its C++ ABI.</source>
        <translation>如果你用的是现成的 {otherPackage} wheel，请选择与你的 torch、其 CUDA 和 C++ ABI 相符的那个。</translation>
    </message>
    <message>
        <source>Check the index, proxy and certificate settings in uv.toml, pip.conf and your variables.</source>
        <translation>检查 uv.toml、pip.conf 和环境变量中的索引、代理和证书设置。</translation>
    </message>
    <message>
        <source>it rejects %1 in your configuration</source>
        <translation>它不接受你配置中的 %1</translation>
    </message>
    <message>
        <source>%1 was passed over: %2.</source>
        <translation>没有选用 %1：%2。</translation>
    </message>
    <message>
        <source>your constraints in %1 allow only %2</source>
        <translation>你在 %1 中的约束只允许 %2</translation>
    </message>
    <message>
        <source>%1 is chosen because of what your installed packages require.</source>
        <translation>根据已安装软件包的要求，选用 %1。</translation>
    </message>
    <message>
        <source>Leave %1 without the %2 that it requires.</source>
        <translation>%1 将失去它所需的 %2。</translation>
    </message>
    <message>
        <source>it is larger than %1</source>
        <translation>它大于 %1</translation>
    </message>
    <message>
        <source>it is nested more than %1 levels deep</source>
        <translation>它的嵌套超过 %1 层</translation>
    </message>
    <message>
        <source>it holds more than %1 values</source>
        <translation>它包含超过 %1 个值</translation>
    </message>
    <message>
        <source>there is text after the closing bracket</source>
        <translation>右括号之后还有文本</translation>
    </message>
    <message>
        <source>%1 still has the placeholder of a template in place of a value</source>
        <translation>%1 的值仍是模板的占位符</translation>
    </message>
    <message>
        <source>%1 is given twice, with different values</source>
        <translation>%1 出现了两次，且值不同</translation>
    </message>
    <message>
        <source>a key needs a colon after it</source>
        <translation>键后面需要冒号</translation>
    </message>
    <message>
        <source>%1 has no value</source>
        <translation>%1 没有值</translation>
    </message>
    <message>
        <source>a backslash within quotes must be doubled</source>
        <translation>引号内的反斜杠必须写两次</translation>
    </message>
    <message>
        <source>%1 cannot be &apos;%2&apos;; it takes values such as %3</source>
        <translation>%1 不能是“%2”；它接受的值如 %3</translation>
    </message>
    <message>
        <source>it has none of DeepSpeed&apos;s keys, and names no DeepSpeed configuration</source>
        <translation>它没有任何 DeepSpeed 的键，也没有指定 DeepSpeed 配置</translation>
    </message>
    <message>
        <source>the file that its %1 names, %2, was not found</source>
        <translation>找不到其 %1 所指定的文件 %2</translation>
    </message>
    <message>
        <source>The code uses a name that the installed {module} does not have. It is written for another release of that package.</source>
        <translation>代码用到了已安装的 {module} 中没有的名称。它是为该软件包的另一个版本编写的。</translation>
    </message>
    <message>
        <source>DeepSpeed&apos;s launcher counts no GPU, so torch sees none in this environment.</source>
        <translation>DeepSpeed 的启动器没有找到 GPU，说明此环境中的 torch 看不到任何 GPU。</translation>
    </message>
    <message>
        <source>See whether torch finds one</source>
        <translation>查看 torch 能否找到 GPU</translation>
    </message>
    <message>
        <source>Use a CUDA build of torch, and check CUDA_VISIBLE_DEVICES. In a container, add --gpus all; on a cluster, ask for a GPU.</source>
        <translation>使用 CUDA 版的 torch，并检查 CUDA_VISIBLE_DEVICES。在容器中请加上 --gpus all；在集群上请申请 GPU。</translation>
    </message>
    <message>
        <source>A process was ended by a bus error, which almost always means that /dev/shm is full. A container has only 64 MB there by default.</source>
        <translation>某个进程因总线错误而终止，这几乎总是因为 /dev/shm 已满。容器默认只有 64 MB。</translation>
    </message>
    <message>
        <source>Start the container with --shm-size=8g or --ipc=host.</source>
        <translation>用 --shm-size=8g 或 --ipc=host 启动容器。</translation>
    </message>
    <message>
        <source>A file or folder has the name of the package {module}, and Python takes it in place of the installed one.</source>
        <translation>某个文件或文件夹与软件包 {module} 同名，Python 用它代替了已安装的软件包。</translation>
    </message>
    <message>
        <source>If an uninstall left its folder in site-packages, delete that and install it again.</source>
        <translation>如果卸载后其文件夹仍留在 site-packages 中，请删除它并重新安装。</translation>
    </message>
    <message>
        <source>With LLaMA-Factory, have it use torchrun</source>
        <translation>使用 LLaMA-Factory 时，让它使用 torchrun</translation>
    </message>
    <message>
        <source>pip was given no wheel: the file does not exist, or its address is that of a web page.</source>
        <translation>交给 pip 的不是 wheel：文件不存在，或其地址是一个网页。</translation>
    </message>
    <message>
        <source>Download the .whl file itself, and give pip its whole path.</source>
        <translation>下载 .whl 文件本身，并把完整路径交给 pip。</translation>
    </message>
    <message>
        <source>This nvcc is too old for the package, or for the C++ that torch asks for. Often a distribution&apos;s /usr/bin/nvcc hides a newer one.</source>
        <translation>这个 nvcc 对该软件包或 torch 所要求的 C++ 来说太旧。常见原因是发行版的 /usr/bin/nvcc 遮住了更新的 nvcc。</translation>
    </message>
    <message>
        <source>NCCL could not connect the processes. That is a matter of the network or of shared memory, not of the build.</source>
        <translation>NCCL 无法连接各进程。这是网络或共享内存的问题，与构建无关。</translation>
    </message>
    <message>
        <source>See why</source>
        <translation>查看原因</translation>
    </message>
    <message>
        <source>On several nodes, name the network in NCCL_SOCKET_IFNAME. In a container, add --ipc=host.</source>
        <translation>多节点时，请在 NCCL_SOCKET_IFNAME 中指定网络。在容器中请加上 --ipc=host。</translation>
    </message>
    <message>
        <source>This Visual Studio is too old for torch&apos;s headers, which need that of 2019 or newer.</source>
        <translation>这个 Visual Studio 对 torch 的头文件来说太旧，需要 2019 或更新的版本。</translation>
    </message>
    <message>
        <source>The DeepSpeed configuration that the run names was not found.</source>
        <translation>找不到这次运行所指定的 DeepSpeed 配置。</translation>
    </message>
    <message>
        <source>A relative path leads from the folder in which the run is started. Give the whole path.</source>
        <translation>相对路径从启动运行的文件夹算起。请给出完整路径。</translation>
    </message>
    <message>
        <source>NVIDIA does not support the portable compiler for GPU kernels. Most run as fast as with nvcc, and the slowest measured takes about 30% longer. An op counts as ran only once it has passed its check on your own GPU.</source>
        <translation>NVIDIA 不支持用便携编译器编译 GPU 内核。多数内核与 nvcc 编译的一样快，测得最慢的一个约多用 30% 的时间。算子只有在你自己的 GPU 上通过检查后才算已运行。</translation>
    </message>
    <message>
        <source>the backticks around it belong to a web page, not to the file</source>
        <translation>包围它的反引号属于网页，不属于文件</translation>
    </message>
    <message>
        <source>it is indented with no-break spaces, as text copied from a web page can be</source>
        <translation>它用不间断空格缩进，从网页复制的文本常会这样</translation>
    </message>
    <message>
        <source>Name the GPUs that will run the ops, as in --arch &quot;A100;H100&quot; or --arch &quot;8.0;9.0&quot;.</source>
        <translation>请指明将运行这些算子的 GPU，例如 --arch &quot;A100;H100&quot; 或 --arch &quot;8.0;9.0&quot;。</translation>
    </message>
    <message>
        <source>No environment is activated, and this folder is in no project.</source>
        <translation>没有已激活的环境，此文件夹也不属于任何项目。</translation>
    </message>
    <message>
        <source>Name an environment with --python, or a project with --project.</source>
        <translation>用 --python 指定环境，或用 --project 指定项目。</translation>
    </message>
    <message>
        <source>No settings folder of PyCharm or IntelliJ IDEA was found. Start the IDE once, close it, and try again.</source>
        <translation>未找到 PyCharm 或 IntelliJ IDEA 的设置文件夹。请先启动一次 IDE，关闭后重试。</translation>
    </message>
    <message>
        <source>{path} may name the project&apos;s interpreter, but cannot be read[[ at line {line}]]: {detail}.</source>
        <translation>{path} 可能指定了项目的解释器，但无法读取[[（第 {line} 行）]]：{detail}。</translation>
    </message>
    <message>
        <source>Mend it, or name the interpreter with --python.</source>
        <translation>修正该文件，或用 --python 指定解释器。</translation>
    </message>
    <message>
        <source>{ide} calls the project&apos;s interpreter &apos;{name}&apos;, and its settings on this machine have none of that name.</source>
        <translation>{ide} 把项目的解释器称为“{name}”，但它在本机的设置中没有这个名称。</translation>
    </message>
    <message>
        <source>If the one that was taken in its place is wrong, name yours with --python.</source>
        <translation>如果代替它的解释器不对，请用 --python 指定。</translation>
    </message>
    <message>
        <source>{path} cannot be read[[ at line {line}]]: {detail}. It was left as it is.</source>
        <translation>无法读取 {path}[[（第 {line} 行）]]：{detail}。该文件保持原样。</translation>
    </message>
    <message>
        <source>Mend it, or take it back from version control.</source>
        <translation>修正该文件，或从版本控制中恢复。</translation>
    </message>
    <message>
        <source>Or add --no-pin, to go on without it and leave the project alone.</source>
        <translation>或加上 --no-pin，不用该文件继续，也不改动项目。</translation>
    </message>
    <message>
        <source>{path} has a choice that Opwright does not know[[: &apos;{value}&apos;]].</source>
        <translation>{path} 中有 Opwright 不认识的选项[[：“{value}”]]。</translation>
    </message>
    <message>
        <source>Mend it, or delete it and name the ops with --ops.</source>
        <translation>修正该文件，或删除它并用 --ops 指定算子。</translation>
    </message>
    <message>
        <source>What you did not name is chosen as in the earlier build, which {path} describes.</source>
        <translation>未指定的选项沿用 {path} 所记录的上次构建。</translation>
    </message>
    <message>
        <source>The project takes {title} from {other}, and a release from your package index would take its place.</source>
        <translation>项目的 {title} 来自 {other}，而软件包索引中的发行版会取代它。</translation>
    </message>
    <message>
        <source>Check that out, and give its folder with --source.</source>
        <translation>检出该来源，并用 --source 给出其文件夹。</translation>
    </message>
    <message>
        <source>Or name a release with --deepspeed, if you do want one.</source>
        <translation>如果确实想用发行版，请用 --deepspeed 指定。</translation>
    </message>
    <message>
        <source>{tool} will replace or remove these ops at its next sync or run, because {path} does not name them.[[ Opwright cannot add them, as {reason}.]]</source>
        <translation>{path} 没有列出这些算子，所以 {tool} 下次同步或运行时会替换或移除它们。[[Opwright 无法添加它们，因为{reason}。]]</translation>
    </message>
    <message>
        <source>Install without --no-pin, or run &quot;opwright rebuild --pin&quot;, to have the project keep them.</source>
        <translation>安装时不加 --no-pin，或运行 &quot;opwright rebuild --pin&quot;，让项目保留它们。</translation>
    </message>
    <message>
        <source>After a sync, &quot;opwright rebuild&quot; brings them back.</source>
        <translation>同步之后，&quot;opwright rebuild&quot; 可以恢复它们。</translation>
    </message>
    <message>
        <source>{path} requires {needed}, so installing from it will replace these ops of {release}.</source>
        <translation>{path} 要求 {needed}，按它安装会替换 {release} 的这些算子。</translation>
    </message>
    <message>
        <source>Add --pin to have the project keep this build.</source>
        <translation>加上 --pin，让项目保留此构建。</translation>
    </message>
    <message>
        <source>The ops are built for torch {torch}, but {path} has {needed}. They will not load once {tool} has installed that.</source>
        <translation>算子是为 torch {torch} 构建的，但 {path} 中是 {needed}。{tool} 安装该版本后，算子将无法加载。</translation>
    </message>
    <message>
        <source>Have {tool} bring the environment in line first, or change the torch that the project requires.</source>
        <translation>先让 {tool} 同步环境，或修改项目要求的 torch。</translation>
    </message>
    <message>
        <source>The wheel cannot be added to {path}, as {reason}.</source>
        <translation>无法把 wheel 加入 {path}，因为{reason}。</translation>
    </message>
    <message>
        <source>Add --no-pin to install without it.</source>
        <translation>加上 --no-pin，只安装而不加入。</translation>
    </message>
    <message>
        <source>The ops are installed, but the project will not keep them, as &apos;{tool} lock&apos; failed: {detail}. Its files are as they were.</source>
        <translation>算子已安装，但项目不会保留它们，因为 &apos;{tool} lock&apos; 失败：{detail}。项目文件保持原样。</translation>
    </message>
    <message>
        <source>Mend what it reports, and run &apos;opwright rebuild&apos;. Nothing is compiled again.</source>
        <translation>修正它报告的问题，再运行 &apos;opwright rebuild&apos;。不会重新编译。</translation>
    </message>
    <message>
        <source>Or add --no-pin to leave the project alone.</source>
        <translation>或加上 --no-pin，不改动项目。</translation>
    </message>
    <message>
        <source>The {title} {built} that Opwright installed has been replaced with {installed}[[, by {tool}]].</source>
        <translation>Opwright 安装的 {title} {built} 已被[[ {tool} ]]替换为 {installed}。</translation>
    </message>
    <message>
        <source>Build the same ops again</source>
        <translation>重新构建相同的算子</translation>
    </message>
    <message>
        <source>Another tool has removed the {title} {built} that Opwright installed.</source>
        <translation>另一个工具移除了 Opwright 安装的 {title} {built}。</translation>
    </message>
    <message>
        <source>There is no GPU here, but {reason}. Ops for the CPU would be ignored on a GPU, so say where they will run.</source>
        <translation>本机没有 GPU，但{reason}。CPU 算子在 GPU 上会被忽略，请说明算子将在哪里运行。</translation>
    </message>
    <message>
        <source>For GPUs, name them, as in --arch A100 or --arch &quot;8.0;9.0&quot;.</source>
        <translation>若用于 GPU，请指明型号，例如 --arch A100 或 --arch &quot;8.0;9.0&quot;。</translation>
    </message>
    <message>
        <source>For the CPU alone, add --accelerator cpu.</source>
        <translation>若只用于 CPU，请加上 --accelerator cpu。</translation>
    </message>
    <message>
        <source>The installed ops are stale here: they were built for the CPU, and DeepSpeed ignores them when it uses the GPU.</source>
        <translation>已安装的算子在本机已过时：它们是为 CPU 构建的，DeepSpeed 使用 GPU 时会忽略它们。</translation>
    </message>
    <message>
        <source>Build them again for the GPU</source>
        <translation>为 GPU 重新构建</translation>
    </message>
    <message>
        <source>Or train on the CPU</source>
        <translation>或在 CPU 上训练</translation>
    </message>
    <message>
        <source>The ops will use all of this processor&apos;s instructions, and another machine that lacks one will crash on them.</source>
        <translation>算子会用到本处理器的全部指令，缺少其中某条指令的机器运行时会崩溃。</translation>
    </message>
    <message>
        <source>Use the fast engine, which keeps to those that most processors have.</source>
        <translation>使用快速引擎，它只用大多数处理器都有的指令。</translation>
    </message>
    <message>
        <source>Or build on the machine that will run them.</source>
        <translation>或在将运行它们的机器上构建。</translation>
    </message>
    <message>
        <source>The project {path} requires {needed}, and no Python was found that can have that.[[ The one that you named is {python}.]]</source>
        <translation>项目 {path} 要求 {needed}，但未找到能满足它的 Python。[[你指定的是 {python}。]]</translation>
    </message>
    <message>
        <source>Install a Python that it allows, and name that with --python. &apos;uv python install&apos; needs no administrator.</source>
        <translation>安装项目允许的 Python，并用 --python 指定。&apos;uv python install&apos; 不需要管理员权限。</translation>
    </message>
    <message>
        <source>Let async_io be built for the CPU with a torch before 2.1. This release&apos;s builder stops there, at a flag that it has not set.</source>
        <translation>使 async_io 能配合 2.1 之前的 torch 为 CPU 构建。此版本的构建器会因一个未设置的标志而中止。</translation>
    </message>
    <message>
        <source>%1 is chosen, %2.</source>
        <translation>选用 %1，%2。</translation>
    </message>
    <message>
        <source>The ops are built for %1, %2.</source>
        <translation>算子为 %1 构建，%2。</translation>
    </message>
    <message>
        <source>as it is the installed release</source>
        <translation>因为它是已安装的版本</translation>
    </message>
    <message>
        <source>as %1 has it</source>
        <translation>因为 %1 锁定了它</translation>
    </message>
    <message>
        <source>as %1 requires %2</source>
        <translation>因为 %1 要求 %2</translation>
    </message>
    <message>
        <source>as %1 is &quot;%2&quot;</source>
        <translation>因为 %1 为“%2”</translation>
    </message>
    <message>
        <source>as in the earlier build</source>
        <translation>与上次构建相同</translation>
    </message>
    <message>
        <source>The ops keep to the instructions of %1, as other machines will run them.</source>
        <translation>算子只使用 %1 的指令，因为其他机器也会运行它们。</translation>
    </message>
    <message>
        <source>this image is made for GPUs (it sets %1)</source>
        <translation>此镜像是为 GPU 制作的（它设置了 %1）</translation>
    </message>
    <message>
        <source>Slurm has nodes with GPUs (%1)</source>
        <translation>Slurm 有带 GPU 的节点（%1）</translation>
    </message>
    <message>
        <source>%1 was not found</source>
        <translation>未找到 %1</translation>
    </message>
    <message>
        <source>the project takes the package from conda, which cannot keep a wheel</source>
        <translation>项目的这个软件包来自 conda，而 conda 无法保留 wheel</translation>
    </message>
    <message>
        <source>you cannot write to the project</source>
        <translation>你对该项目没有写权限</translation>
    </message>
    <message>
        <source>the project changed while the ops were built</source>
        <translation>构建算子期间项目发生了变化</translation>
    </message>
    <message>
        <source>%1 is written in a form that Opwright cannot add to; write it as an inline table or list</source>
        <translation>%1 的写法使 Opwright 无法添加内容；请写成内联表或列表</translation>
    </message>
    <message>
        <source>the lock file that it wrote does not name the wheel</source>
        <translation>它写出的锁文件没有列出该 wheel</translation>
    </message>
    <message>
        <source>as other machines will run the ops</source>
        <translation>因为其他机器也会运行这些算子</translation>
    </message>
    <message>
        <source>Remove the earlier wheel %1.</source>
        <translation>移除之前的 wheel %1。</translation>
    </message>
    <message>
        <source>Write these choices to %1, for whoever else runs Opwright in the project.</source>
        <translation>把这些选项写入 %1，供其他在项目中运行 Opwright 的人使用。</translation>
    </message>
    <message>
        <source>Take these lines out of %1:%2</source>
        <translation>从 %1 中删去这些行：%2</translation>
    </message>
    <message>
        <source>Put these lines into %1:%2</source>
        <translation>向 %1 加入这些行：%2</translation>
    </message>
    <message>
        <source>Have %1 bring %2 in line with that.</source>
        <translation>让 %1 使 %2 与之一致。</translation>
    </message>
    <message>
        <source>Keep the project&apos;s present files in %1, so that this can be undone too.</source>
        <translation>把项目现有的文件保存在 %1，以便这一步也能撤销。</translation>
    </message>
    <message>
        <source>it has the marks of a merge conflict</source>
        <translation>其中有合并冲突的标记</translation>
    </message>
    <message>
        <source>it is not in UTF-8</source>
        <translation>它不是 UTF-8 编码</translation>
    </message>
    <message>
        <source>it is cut short, or is no lock file</source>
        <translation>它不完整，或不是锁文件</translation>
    </message>
    <message>
        <source>the requirements include more than %1 files</source>
        <translation>依赖文件包含了超过 %1 个文件</translation>
    </message>
    <message>
        <source>%1 has no value outside the IDE</source>
        <translation>%1 在 IDE 之外没有值</translation>
    </message>
    <message>
        <source>Name another release, as in --package NAME==VERSION, or give a folder or a git address.</source>
        <translation>请指定其他版本（如 --package NAME==VERSION），或给出文件夹或 git 地址。</translation>
    </message>
    <message>
        <source>Give that address or folder with --package.</source>
        <translation>请用 --package 给出该地址或文件夹。</translation>
    </message>
    <message>
        <source>&apos;{value}&apos; is no package&apos;s name, source folder, .tar.gz archive or git address.</source>
        <translation>“{value}”不是软件包名称、源码文件夹、.tar.gz 压缩包或 git 地址。</translation>
    </message>
    <message>
        <source>Write it as in --package gsplat==1.5.3, --package ./rasterizer or --package git+https://HOST/PROJECT@TAG. A wheel goes with --wheel.</source>
        <translation>写法如 --package gsplat==1.5.3、--package ./rasterizer 或 --package git+https://HOST/PROJECT@TAG。wheel 请用 --wheel 给出。</translation>
    </message>
    <message>
        <source>On PyPI, {name} is an unrelated project, and not the torch extension of that name.</source>
        <translation>PyPI 上的 {name} 是一个无关的项目，并非同名的 torch 扩展。</translation>
    </message>
    <message>
        <source>Give the extension&apos;s git address or its folder with --package.</source>
        <translation>请用 --package 给出该扩展的 git 地址或文件夹。</translation>
    </message>
    <message>
        <source>If the extension is in a folder below it, name that folder. After a git address, add #subdirectory=FOLDER.</source>
        <translation>如果扩展位于其子文件夹中，请指定该文件夹。使用 git 地址时，在末尾加上 #subdirectory=FOLDER。</translation>
    </message>
    <message>
        <source>{path} could not be fetched: {detail}</source>
        <translation>无法获取 {path}：{detail}</translation>
    </message>
    <message>
        <source>Check the address and your access to it. Or clone it yourself, with --recurse-submodules, and give the folder with --package.</source>
        <translation>请检查地址和访问权限。也可以用 --recurse-submodules 自行克隆，再用 --package 给出文件夹。</translation>
    </message>
    <message>
        <source>The git submodule {name} is empty, and a build that needs it cannot work.</source>
        <translation>git 子模块 {name} 是空的，需要它的构建无法成功。</translation>
    </message>
    <message>
        <source>Fetch it</source>
        <translation>获取它</translation>
    </message>
    <message>
        <source>Clone the project yourself, with --recurse-submodules, and give the folder with --package.</source>
        <translation>请用 --recurse-submodules 自行克隆该项目，再用 --package 给出文件夹。</translation>
    </message>
    <message>
        <source>The recipe {path} cannot be used[[ at line {line}]]: {detail}.</source>
        <translation>配方 {path} 无法使用[[（第 {line} 行）]]：{detail}。</translation>
    </message>
    <message>
        <source>Mend it, or remove it to build without a recipe.</source>
        <translation>请修正它，或删除它以便不用配方构建。</translation>
    </message>
    <message>
        <source>The build of {title} makes no compiled module, so there is nothing to prove.</source>
        <translation>{title} 的构建没有生成任何编译模块，因此没有可验证的内容。</translation>
    </message>
    <message>
        <source>Turn its modules on with --set NAME=VALUE. Its setup.py reads these variables: {switches}.</source>
        <translation>请用 --set NAME=VALUE 启用其模块。它的 setup.py 读取这些变量：{switches}。</translation>
    </message>
    <message>
        <source>If it compiles its code when that is first used, install it with pip or uv.</source>
        <translation>如果它在首次使用时才编译代码，请用 pip 或 uv 安装。</translation>
    </message>
    <message>
        <source>The build of {title} leaves out its CUDA code, although it is for a GPU.</source>
        <translation>{title} 是为 GPU 构建的，却漏掉了 CUDA 代码。</translation>
    </message>
    <message>
        <source>Turn that code on with --set NAME=VALUE. Its setup.py reads these variables: {switches}.</source>
        <translation>请用 --set NAME=VALUE 启用这些代码。它的 setup.py 读取这些变量：{switches}。</translation>
    </message>
    <message>
        <source>If you do want it without that code, add --accelerator cpu.</source>
        <translation>如果确实不需要这些代码，请加上 --accelerator cpu。</translation>
    </message>
    <message>
        <source>{title} cannot be built without its CUDA code.</source>
        <translation>{title} 离开 CUDA 代码就无法构建。</translation>
    </message>
    <message>
        <source>Name the GPUs that will run it, as in --arch A100. That takes a torch with CUDA.</source>
        <translation>请指定将运行它的 GPU，如 --arch A100。这需要带 CUDA 的 torch。</translation>
    </message>
    <message>
        <source>This build is likely to take {value} min here.</source>
        <translation>在本机上，此次构建大约需要 {value} 分钟。</translation>
    </message>
    <message>
        <source>Wheels are published by {other}. If one suits your torch, download it, and have &apos;opwright install --wheel FILE&apos; install and prove it.</source>
        <translation>{other} 发布了 wheel。如果有适合你的 torch 的，请下载后用“opwright install --wheel FILE”安装并验证。</translation>
    </message>
    <message>
        <source>Each GPU architecture adds to that time. A build that you stop goes on from there next time.</source>
        <translation>每多一种 GPU 架构，耗时都会增加。中途停止的构建下次会接着进行。</translation>
    </message>
    <message>
        <source>{title} requires {packages}, which Opwright has not installed, as {reason}.</source>
        <translation>{title} 需要 {packages}，Opwright 没有安装它们，因为{reason}。</translation>
    </message>
    <message>
        <source>Install them yourself</source>
        <translation>自行安装</translation>
    </message>
    <message>
        <source>Importing {name} itself fails: {detail}</source>
        <translation>导入 {name} 本身失败：{detail}</translation>
    </message>
    <message>
        <source>This concerns its Python code, and not its compiled modules. Often a package that it needs is missing, or in another version.</source>
        <translation>问题出在它的 Python 代码，而不是编译模块。常见原因是它需要的某个软件包缺失或版本不符。</translation>
    </message>
    <message>
        <source>{name} is stale: {reason}.</source>
        <translation>{name} 已过时：{reason}。</translation>
    </message>
    <message>
        <source>Build it again</source>
        <translation>重新构建</translation>
    </message>
    <message>
        <source>Install the release that goes with this torch</source>
        <translation>安装与此 torch 配套的版本</translation>
    </message>
    <message>
        <source>The portable compiler cannot build {title}. It needs Visual Studio&apos;s compiler on Windows, and gcc on Linux.</source>
        <translation>便携编译器无法构建 {title}。它在 Windows 上需要 Visual Studio 的编译器，在 Linux 上需要 gcc。</translation>
    </message>
    <message>
        <source>On Windows, install Visual Studio&apos;s Build Tools with the workload &apos;Desktop development with C++&apos;.</source>
        <translation>在 Windows 上，请安装 Visual Studio 生成工具，并选择“使用 C++ 的桌面开发”工作负载。</translation>
    </message>
    <message>
        <source>Compile as C++17, which this torch needs, where the package asks for an older standard.</source>
        <translation>软件包要求更旧的标准时，改按此 torch 所需的 C++17 编译。</translation>
    </message>
    <message>
        <source>Compile as C++20, which this torch needs, where the package asks for an older standard.</source>
        <translation>软件包要求更旧的标准时，改按此 torch 所需的 C++20 编译。</translation>
    </message>
    <message>
        <source>Include cstdint and cfloat. Older code counts on other headers for them, which newer compilers have tidied.</source>
        <translation>包含 cstdint 和 cfloat。旧代码依赖其他头文件间接引入它们，而新编译器已不再如此。</translation>
    </message>
    <message>
        <source>Give AT_DISPATCH a tensor&apos;s scalar_type() where the package gives its type(), which this torch no longer takes.</source>
        <translation>软件包把张量的 type() 传给 AT_DISPATCH 时，改传 scalar_type()，因为此 torch 不再接受前者。</translation>
    </message>
    <message>
        <source>Let one file launch a kernel template of another, as nvcc did before CUDA 13.</source>
        <translation>允许一个文件启动另一个文件中的内核模板，与 CUDA 13 之前的 nvcc 一致。</translation>
    </message>
    <message>
        <source>it needs CUDA 11.6 or newer</source>
        <translation>它需要 CUDA 11.6 或更高版本</translation>
    </message>
    <message>
        <source>Let setup.py read its version. It counts on exec changing a function&apos;s variables, which ended with Python 3.13.</source>
        <translation>让 setup.py 能读到版本号。它依赖 exec 修改函数内的变量，而 Python 3.13 起已不再如此。</translation>
    </message>
    <message>
        <source>as the package has no GPU code</source>
        <translation>因为该软件包没有 GPU 代码</translation>
    </message>
    <message>
        <source>All the modules that its build makes</source>
        <translation>其构建生成的全部模块</translation>
    </message>
    <message>
        <source>A compiled module of %1</source>
        <translation>%1 的一个编译模块</translation>
    </message>
    <message>
        <source>the package</source>
        <translation>该软件包</translation>
    </message>
    <message>
        <source>it was built for torch %1, and this is torch %2</source>
        <translation>它是为 torch %1 构建的，而当前是 torch %2</translation>
    </message>
    <message>
        <source>it was built for CUDA %1, which torch %2 does not have</source>
        <translation>它是为 CUDA %1 构建的，而 torch %2 不带该版本</translation>
    </message>
    <message>
        <source>it has code for the architectures %1, and the %2 is %3</source>
        <translation>它包含 %1 架构的代码，而 %2 是 %3</translation>
    </message>
    <message>
        <source>it needs functions or libraries that torch %1 does not have</source>
        <translation>它需要 torch %1 中没有的函数或库</translation>
    </message>
    <message>
        <source>that would replace packages which you have</source>
        <translation>那样会替换你已有的软件包</translation>
    </message>
    <message>
        <source>the installer failed; the log has its output</source>
        <translation>安装程序失败，其输出见日志</translation>
    </message>
    <message>
        <source>Run the build script of %1. That is the package&apos;s own code, and it runs with your rights.</source>
        <translation>运行 %1 的构建脚本。这是该软件包自己的代码，将以你的权限运行。</translation>
    </message>
    <message>
        <source>Install %1 into %2, with all its compiled modules.</source>
        <translation>将 %1 及其全部编译模块安装到 %2。</translation>
    </message>
    <message>
        <source>Add the packages that its build script turns out to require. None that you have is replaced.</source>
        <translation>添加其构建脚本实际需要的软件包。不会替换你已有的任何软件包。</translation>
    </message>
    <message>
        <source>it has no code that was compiled against torch</source>
        <translation>其中没有基于 torch 编译的代码</translation>
    </message>
    <message>
        <source>its field &apos;%1&apos; is unknown, or has a value that does not fit</source>
        <translation>其字段“%1”未知，或取值不合适</translation>
    </message>
    <message>
        <source>it has no branch, tag or commit %1</source>
        <translation>其中没有名为 %1 的分支、标签或提交</translation>
    </message>
    <message>
        <source>git is not installed</source>
        <translation>未安装 git</translation>
    </message>
    <message>
        <source>its %1 has more than 4 MiB</source>
        <translation>其 %1 超过 4 MiB</translation>
    </message>
    <message>
        <source>its setup.py is not valid for this Python (%1)</source>
        <translation>其 setup.py 对此 Python 无效（%1）</translation>
    </message>
    <message>
        <source>it has no setup.py, but these folders in it do: %1</source>
        <translation>其中没有 setup.py，但这些子文件夹中有：%1</translation>
    </message>
    <message>
        <source>passes its own proof</source>
        <translation>通过了它自己的验证</translation>
    </message>
    <message>
        <source>its functions differ from those that the proof calls</source>
        <translation>它的函数与验证所调用的不一致</translation>
    </message>
    <message>
        <source>a grouped conv1d</source>
        <translation>分组 conv1d</translation>
    </message>
    <message>
        <source>plain torch&apos;s result</source>
        <translation>纯 torch 的结果</translation>
    </message>
    <message>
        <source>the graph&apos;s edges</source>
        <translation>图的边</translation>
    </message>
    <message>
        <source>the CUDA version that it should have</source>
        <translation>它应有的 CUDA 版本</translation>
    </message>
    <message>
        <source>the covariances of its Gaussians</source>
        <translation>其高斯分布的协方差</translation>
    </message>
    <message>
        <source>its recurrence, step by step</source>
        <translation>逐步计算的递推结果</translation>
    </message>
    <message>
        <source>non-maximum suppression in plain torch</source>
        <translation>纯 torch 实现的非极大值抑制</translation>
    </message>
    <message>
        <source>Install the packages that torch lacks</source>
        <translation>安装 torch 缺少的软件包</translation>
    </message>
    <message>
        <source>Name another release, as in NAME==VERSION, or give a folder or a git address.</source>
        <translation>请按 NAME==VERSION 的写法指定其他版本，或给出文件夹或 git 地址。</translation>
    </message>
    <message>
        <source>After the install, Undo brings it back.</source>
        <translation>安装之后，可用“撤销”恢复它。</translation>
    </message>
    <message>
        <source>Left out, as you have allowed: {failed}.</source>
        <translation>已按你的许可略去：{failed}。</translation>
    </message>
    <message>
        <source>None of the ops that are special to &apos;{name}&apos; can be built for {value} here with DeepSpeed {release}, so this build will not speed that up.</source>
        <translation>“{name}”专用的算子在这里都无法针对 {value} 用 DeepSpeed {release} 构建，因此这次构建不会使其加速。</translation>
    </message>
    <message>
        <source>&apos;{value}&apos;[[ in {name}]] is not a GPU or an architecture that Opwright knows; write them as in &quot;A100;RTX4090&quot;, sm_80 or 8.0.</source>
        <translation>“{value}”[[（位于 {name}）]]不是 Opwright 认识的 GPU 或架构；请写成 &quot;A100;RTX4090&quot;、sm_80 或 8.0。</translation>
    </message>
    <message>
        <source>&apos;{value}&apos; is not a DeepSpeed release; write it as in 0.19.5, or latest.</source>
        <translation>“{value}”不是 DeepSpeed 的版本；请写成 0.19.5 或 latest。</translation>
    </message>
    <message>
        <source>&apos;opwright check&apos; lists every op and its state.</source>
        <translation>“opwright check”会列出每个算子及其状态。</translation>
    </message>
    <message>
        <source>Mend it, or choose the environment yourself.</source>
        <translation>请修正它，或自行选择环境。</translation>
    </message>
    <message>
        <source>Name one with --config.</source>
        <translation>请用 --config 指定一个。</translation>
    </message>
    <message>
        <source>Choose an empty or new folder.</source>
        <translation>请选择空文件夹或新文件夹。</translation>
    </message>
    <message>
        <source>Give a source distribution (deepspeed-VERSION.tar.gz) or a checkout, or empty that field to download one.</source>
        <translation>请给出源码包（deepspeed-VERSION.tar.gz）或检出目录，或清空该栏以便下载。</translation>
    </message>
    <message>
        <source>{path} loads no compiled op here, so those for training are chosen.</source>
        <translation>{path} 在这里不加载任何编译的算子，因此选择了训练所需的算子。</translation>
    </message>
    <message>
        <source>Make a new environment on another disk.</source>
        <translation>请在另一块磁盘上新建环境。</translation>
    </message>
    <message>
        <source>Build the wheel for the CPU level x86-64-v3.</source>
        <translation>请按 CPU 级别 x86-64-v3 构建 wheel。</translation>
    </message>
    <message>
        <source>Build the wheel for {arch} too.</source>
        <translation>请同时为 {arch} 构建 wheel。</translation>
    </message>
    <message>
        <source>Mend it, or delete it.</source>
        <translation>请修正或删除它。</translation>
    </message>
    <message>
        <source>After a sync, Repair brings them back.</source>
        <translation>同步之后，可用“修复”恢复它们。</translation>
    </message>
    <message>
        <source>Mend what it reports, and press Retry. Nothing is compiled again.</source>
        <translation>请解决它报告的问题，然后点击“重试”。不会重新编译。</translation>
    </message>
    <message>
        <source>Install a Python that it allows. &apos;uv python install&apos; needs no administrator.</source>
        <translation>请安装它允许的 Python。“uv python install”不需要管理员权限。</translation>
    </message>
    <message>
        <source>Write it as in gsplat==1.5.3, /path/to/rasterizer or git+https://HOST/PROJECT@TAG.</source>
        <translation>请写成 gsplat==1.5.3、/path/to/rasterizer 或 git+https://HOST/PROJECT@TAG。</translation>
    </message>
    <message>
        <source>Check the address and your access to it. Or clone it yourself, with --recurse-submodules, and give the folder.</source>
        <translation>请检查地址和你的访问权限。或者用 --recurse-submodules 自行克隆，并给出文件夹。</translation>
    </message>
    <message>
        <source>Clone the project yourself, with --recurse-submodules, and give the folder.</source>
        <translation>请用 --recurse-submodules 自行克隆该项目，并给出文件夹。</translation>
    </message>
    <message>
        <source>Wheels are published by {other}. If one suits your torch, download it, and drop it on this window.</source>
        <translation>{other} 发布有 wheel。如果有适合你的 torch 的，请下载后拖到本窗口。</translation>
    </message>
    <message>
        <source>Build with the stock engine, which is slower but is exactly the package&apos;s own build</source>
        <translation>用原版引擎构建，它较慢，但与该软件包自己的构建完全一致</translation>
    </message>
    <message>
        <source>Reading the package</source>
        <translation>正在读取软件包</translation>
    </message>
    <message>
        <source>Importing torch</source>
        <translation>正在导入 torch</translation>
    </message>
    <message>
        <source>Choosing a Python and a torch</source>
        <translation>正在选择 Python 和 torch</translation>
    </message>
    <message>
        <source>Trying the compilers</source>
        <translation>正在试用编译器</translation>
    </message>
    <message>
        <source>Looking for libraries</source>
        <translation>正在查找库</translation>
    </message>
    <message>
        <source>as there is no GPU here and none was named</source>
        <translation>因为这里没有 GPU，也未指定 GPU</translation>
    </message>
    <message>
        <source>Copy the wheel to %1, so that the project keeps its ops. Commit it with the files below.</source>
        <translation>把 wheel 复制到 %1，使项目保留其算子。请把它和下列文件一起提交。</translation>
    </message>
    <message>
        <source>{op} did not compile. Unless its source is at fault, it needs more than Opwright&apos;s portable compiler and its thin torch headers have: {detail}</source>
        <translation>{op} 编译失败。如果不是源码本身有问题，那么它需要的功能超出了 Opwright 的便携编译器及其精简 torch 头文件的范围：{detail}</translation>
    </message>
    <message>
        <source>This torch is built for Intel&apos;s GPUs, and Opwright builds only for CUDA and the CPU. A run that uses the XPU passes over these ops.</source>
        <translation>这个 torch 是为 Intel GPU 构建的，而 Opwright 只为 CUDA 和 CPU 构建。使用 XPU 的运行会跳过这些算子。</translation>
    </message>
    <message>
        <source>{title} compiles its kernels for {built}, so the wheel would have no code for the chosen {arch}.</source>
        <translation>{title} 只为 {built} 编译内核，因此 wheel 中不会有所选 {arch} 的代码。</translation>
    </message>
    <message>
        <source>Build only for {rest}</source>
        <translation>只为 {rest} 构建</translation>
    </message>
    <message>
        <source>Look for another release or variant of the package that supports those GPUs.</source>
        <translation>请查找该软件包中支持这些 GPU 的其他版本或变体。</translation>
    </message>
    <message>
        <source>The install would overwrite {path}, which belongs to {package}. That was not listed, so nothing was changed.</source>
        <translation>安装会覆盖属于 {package} 的 {path}。这一项此前没有列出，因此未做任何更改。</translation>
    </message>
    <message>
        <source>First update {package} to a release that accepts the change.</source>
        <translation>请先把 {package} 更新到接受这一更改的版本。</translation>
    </message>
    <message>
        <source>Install all the same, and leave {package} without it</source>
        <translation>仍然安装，即使 {package} 的依赖不再满足</translation>
    </message>
    <message>
        <source>The installed {title} {installed} was built from a checkout[[, {other}]], and the release {release} from your package index would take its place.</source>
        <translation>已安装的 {title} {installed} 是从检出的源码[[ {other}]] 构建的，而软件包索引中的 {release} 版会取代它。</translation>
    </message>
    <message>
        <source>Build it again from its own source</source>
        <translation>用它自己的源码重新构建</translation>
    </message>
    <message>
        <source>The source of {title} {release} at {index} is not the one that {path} has the hash of, so none of it was run. Its SHA-256 is {detail}.</source>
        <translation>{index} 上 {title} {release} 的源码与 {path} 记录的哈希不符，因此没有运行其中任何内容。它的 SHA-256 是 {detail}。</translation>
    </message>
    <message>
        <source>Check which index your project means. If the file was replaced on purpose, lock the project again.</source>
        <translation>请检查项目指定的是哪个索引。如果该文件是有意替换的，请重新锁定项目。</translation>
    </message>
    <message>
        <source>{path} now requires {needed}, but the project still has a wheel of {built} pinned.</source>
        <translation>{path} 现在要求 {needed}，但项目仍固定着 {built} 的 wheel。</translation>
    </message>
    <message>
        <source>An install builds what the project requires, and pins that in its place.</source>
        <translation>安装时会构建项目要求的版本，并改为固定该版本。</translation>
    </message>
    <message>
        <source>The pinned wheel of {name} is still for another torch, so {path} is written only once that has been built again too.</source>
        <translation>{name} 已固定的 wheel 仍对应另一个 torch，因此要等它也重新构建之后才会写入 {path}。</translation>
    </message>
    <message>
        <source>{path} requires {needed}, so the project cannot keep a wheel that is for {found}.</source>
        <translation>{path} 要求 {needed}，因此项目不能保留为 {found} 构建的 wheel。</translation>
    </message>
    <message>
        <source>Change what the project requires, or build for what it has.</source>
        <translation>请修改项目的要求，或按项目现有的要求构建。</translation>
    </message>
    <message>
        <source>Nothing was undone, because the pin&apos;s own lines have been changed since in {found}, and the project&apos;s tool would bring the wheel back.</source>
        <translation>没有撤销任何内容，因为 {found} 中用于固定的那几行后来被修改过，项目的工具会把该 wheel 重新装回来。</translation>
    </message>
    <message>
        <source>Take the wheel&apos;s entry out by hand, or take back your change. Then undo it again. The earlier files stay in {path}.</source>
        <translation>请手动删除该 wheel 的条目，或还原你的修改，然后再次撤销。之前的文件保留在 {path}。</translation>
    </message>
    <message>
        <source>The password for {value} has a &apos;/&apos;, &apos;#&apos; or &apos;?&apos; in it, and git would take that for its end.</source>
        <translation>{value} 的密码中含有 &apos;/&apos;、&apos;#&apos; 或 &apos;?&apos;，git 会把它当作密码的结尾。</translation>
    </message>
    <message>
        <source>Write those as %2F, %23 and %3F, or leave the login to git&apos;s credential helper.</source>
        <translation>请把它们写成 %2F、%23 和 %3F，或把登录交给 git 的凭据助手。</translation>
    </message>
    <message>
        <source>The new {name} cannot be imported, so the installed {installed}, which can, stays: {detail}</source>
        <translation>新的 {name} 无法导入，因此保留可以导入的已安装版本 {installed}：{detail}</translation>
    </message>
    <message>
        <source>Nothing says which source the installed {name} was built from, and an index can have a stranger&apos;s package under that name.</source>
        <translation>没有记录说明已安装的 {name} 是从哪份源码构建的，而索引上的同名软件包可能属于别人。</translation>
    </message>
    <message>
        <source>If it came from a folder or a git address, give that to &apos;opwright rebuild --package&apos;.</source>
        <translation>如果它来自文件夹或 git 地址，请把它交给 &apos;opwright rebuild --package&apos;。</translation>
    </message>
    <message>
        <source>If it came from your package index, build that release again</source>
        <translation>如果它来自你的软件包索引，就重新构建该版本</translation>
    </message>
    <message>
        <source>The earlier build was given {name}. That is a secret, so its value is not saved with the build&apos;s choices.</source>
        <translation>之前的构建使用了 {name}。这是机密，因此它的值没有随构建选项一起保存。</translation>
    </message>
    <message>
        <source>Give it with --set {name}=VALUE, or set it in your shell.</source>
        <translation>请用 --set {name}=VALUE 提供，或在 shell 中设置它。</translation>
    </message>
    <message>
        <source>Nothing says where it came from. If that was your package index, build that release again</source>
        <translation>没有记录说明它的来源。如果来自你的软件包索引，就重新构建该版本</translation>
    </message>
    <message>
        <source>Define M_PI and its like, which cl leaves out unless it is asked.</source>
        <translation>定义 M_PI 等常量；不特别要求时 cl 不会提供它们。</translation>
    </message>
    <message>
        <source>setup.py does its own compiling, as under pip, because %1.</source>
        <translation>setup.py 会像在 pip 下那样自行编译，因为%1。</translation>
    </message>
    <message>
        <source>Trying again with a correction. %1</source>
        <translation>正在应用一项修正后重试。%1</translation>
    </message>
    <message>
        <source>The package has left out %1, so it is built again with that added.</source>
        <translation>软件包遗漏了 %1，因此加上它之后重新构建。</translation>
    </message>
    <message>
        <source>it may use %1, which this processor lacks</source>
        <translation>它可能使用 %1，而本机处理器不支持</translation>
    </message>
    <message>
        <source>its requirements have hashes, and pip would miss those of %1</source>
        <translation>它的依赖带有哈希，而 pip 会找不到 %1 的哈希</translation>
    </message>
    <message>
        <source>the project will give this wheel to everyone who clones it</source>
        <translation>项目会把这个 wheel 交给每一个克隆它的人</translation>
    </message>
    <message>
        <source>Run the build script of %1 from %2. That is the package&apos;s own code, and it runs with your rights.</source>
        <translation>运行来自 %2 的 %1 的构建脚本。这是该软件包自己的代码，会以你的权限运行。</translation>
    </message>
    <message>
        <source>Overwrite files that belong to %1, %2 in all: %3.</source>
        <translation>覆盖属于 %1 的文件，共 %2 个：%3。</translation>
    </message>
    <message>
        <source>Add those of these libraries that the modules load, if the system lacks them as this torch does: %1.</source>
        <translation>如果系统和这个 torch 一样缺少以下库，就添加其中模块要加载的那些：%1。</translation>
    </message>
    <message>
        <source>its setup.py changes how torch compiles</source>
        <translation>它的 setup.py 改变了 torch 的编译方式</translation>
    </message>
    <message>
        <source>its setup.py chooses a compiler of its own</source>
        <translation>它的 setup.py 自行选择编译器</translation>
    </message>
    <message>
        <source>its setup.py sets other variables for each module</source>
        <translation>它的 setup.py 为每个模块设置不同的变量</translation>
    </message>
    <message>
        <source>its setup.py works on files between or after its compiles</source>
        <translation>它的 setup.py 在各次编译之间或之后处理文件</translation>
    </message>
    <message>
        <source>%1 is linked with another of its modules</source>
        <translation>%1 与它的另一个模块相链接</translation>
    </message>
    <message>
        <source>its proof must be a plain function</source>
        <translation>它的验证必须是普通函数</translation>
    </message>
    <message>
        <source>its proof returned %1</source>
        <translation>它的验证返回了 %1</translation>
    </message>
    <message>
        <source>The ops are installed, but the project will not keep them, as the pin could not be written. Its files are as they were.</source>
        <translation>算子已安装，但由于无法写入固定信息，项目不会保留它们。项目的文件保持原样。</translation>
    </message>
    <message>
        <source>torch 2.16 and newer need DeepSpeed 0.18.6 or newer</source>
        <translation>torch 2.16 及更新版本需要 DeepSpeed 0.18.6 或更新版本</translation>
    </message>
    <message>
        <source>it needs torch 1.13 or newer</source>
        <translation>它需要 torch 1.13 或更新的版本</translation>
    </message>
    <message>
        <source>An install into this environment was interrupted, and is neither finished nor undone.[[ Another try has failed: {detail}]]</source>
        <translation>对这个环境的一次安装被中断了，既没有完成，也没有撤销。[[再次尝试也失败了：{detail}]]</translation>
    </message>
    <message>
        <source>{title} requires {needed}, and this environment has torch {torch}. Opwright does not change torch for a package.</source>
        <translation>{title} 需要 {needed}，而此环境中的 torch 是 {torch}。Opwright 不会为某个包更换 torch。</translation>
    </message>
    <message>
        <source>If the package then fails, use an environment that has the torch which it requires.</source>
        <translation>如果该包随后出错，请使用带有它所需 torch 的环境。</translation>
    </message>
    <message>
        <source>This environment has no install or fix by Opwright to undo. Each package&apos;s last install is kept, with the fixes before and after it.</source>
        <translation>此环境中没有可撤销的 Opwright 安装或修复。每个包的最后一次安装及其前后的修复都会保留。</translation>
    </message>
    <message>
        <source>This environment has no install of {name} by Opwright to undo.[[ These can be undone: {found}.]]</source>
        <translation>此环境中没有可撤销的由 Opwright 安装的 {name}。[[ 可以撤销的有：{found}。]]</translation>
    </message>
    <message>
        <source>{title} requires {needed}, and this command would install {found}.</source>
        <translation>{title} 需要 {needed}，而此命令将安装 {found}。</translation>
    </message>
    <message>
        <source>Name releases of the two that go together.</source>
        <translation>请为两者指定相互兼容的版本。</translation>
    </message>
    <message>
        <source>{title} can be built only once {name} is installed, and building a wheel does not install it.</source>
        <translation>{title} 只有在安装 {name} 之后才能构建，而构建 wheel 并不会安装它。</translation>
    </message>
    <message>
        <source>Install {name} first, or install both with one command.</source>
        <translation>请先安装 {name}，或用一条命令同时安装两者。</translation>
    </message>
    <message>
        <source>{title} was left out, because it needs {name}, which has failed.</source>
        <translation>{title} 已被略过，因为它需要的 {name} 失败了。</translation>
    </message>
    <message>
        <source>Nothing was changed, because {failed} failed. These do not depend on that: {rest}.</source>
        <translation>由于 {failed} 失败，未做任何更改。以下包不受其影响：{rest}。</translation>
    </message>
    <message>
        <source>Keep the packages that pass: run the same command with --skip-failed</source>
        <translation>保留通过的包：运行同一命令并加上 --skip-failed</translation>
    </message>
    <message>
        <source>Keep the packages that pass</source>
        <translation>保留通过的包</translation>
    </message>
    <message>
        <source>These packages failed and were left out, as you have allowed: {failed}.</source>
        <translation>经您允许，以下失败的包已被略过：{failed}。</translation>
    </message>
    <message>
        <source>{name} is named more than once, and an environment can hold only one build of it.</source>
        <translation>{name} 被指定了多次，而一个环境只能容纳它的一个构建。</translation>
    </message>
    <message>
        <source>Name each package once.</source>
        <translation>每个包只需指定一次。</translation>
    </message>
    <message>
        <source>The variable {value} is for {name}, which is not among the packages: {found}.</source>
        <translation>变量 {value} 是给 {name} 的，但它不在这些包之中：{found}。</translation>
    </message>
    <message>
        <source>Write it as NAME:VARIABLE=VALUE for one package, or as VARIABLE=VALUE for all.</source>
        <translation>针对一个包请写成 NAME:VARIABLE=VALUE，针对所有包请写成 VARIABLE=VALUE。</translation>
    </message>
    <message>
        <source>Running each op of %1</source>
        <translation>正在运行 %1 的各个算子</translation>
    </message>
    <message>
        <source>Give up undoing the earlier install of the same packages. What it saved (%1) moves to a folder kept-DATE in %2, except for unchanged files that Opwright had installed.</source>
        <translation>放弃撤销相同包的较早一次安装。它保存的内容（%1）将移到 %2 中的 kept-DATE 文件夹，由 Opwright 安装且未改动的文件除外。</translation>
    </message>
    <message>
        <source>Make it, with all that the project needs</source>
        <translation>创建它，并装上项目所需的一切</translation>
    </message>
    <message>
        <source>{path} has no file that says which packages it needs, and no code that imports torch.</source>
        <translation>{path} 中没有说明所需软件包的文件，也没有导入 torch 的代码。</translation>
    </message>
    <message>
        <source>Name the project&apos;s folder, or its list of packages with --file.</source>
        <translation>请指定项目的文件夹，或用 --file 指定其软件包列表。</translation>
    </message>
    <message>
        <source>Open the project&apos;s own folder.</source>
        <translation>请打开项目自己的文件夹。</translation>
    </message>
    <message>
        <source>{path} has several files that say which packages it needs: {found}.</source>
        <translation>{path} 中有多个说明所需软件包的文件：{found}。</translation>
    </message>
    <message>
        <source>Name the one that you mean with --file. Give it more than once for several.</source>
        <translation>请用 --file 指定你想用的那个。要用多个，可重复该选项。</translation>
    </message>
    <message>
        <source>These files list packages too, and are not used: {found}.</source>
        <translation>这些文件也列出了软件包，但未被使用：{found}。</translation>
    </message>
    <message>
        <source>To use one, name it and the present ones with --file.</source>
        <translation>要使用其中某个，请用 --file 指定它和当前的文件。</translation>
    </message>
    <message>
        <source>These folders have extensions that the project does not declare, so they are not built: {found}.</source>
        <translation>这些文件夹中有项目未声明的扩展，因此不会构建：{found}。</translation>
    </message>
    <message>
        <source>Build them too, as --all does</source>
        <translation>也构建它们，与 --all 相同</translation>
    </message>
    <message>
        <source>Build them too</source>
        <translation>也构建它们</translation>
    </message>
    <message>
        <source>Or name some of them with --package.</source>
        <translation>或用 --package 指定其中几个。</translation>
    </message>
    <message>
        <source>The requirement[[ {needed}]] in {path}[[, line {line},]] cannot be met. uv says: {detail}</source>
        <translation>{path}[[ 第 {line} 行]]的依赖[[ {needed} ]]无法满足。uv 报告：{detail}</translation>
    </message>
    <message>
        <source>Mend the requirement, or check that its index or address can be reached. Nothing was changed.</source>
        <translation>请修正该依赖，或检查其索引或地址能否访问。未作任何更改。</translation>
    </message>
    <message>
        <source>The project asks for {name} in {path}[[, line {line}]].</source>
        <translation>项目在 {path}[[ 第 {line} 行]]中要求 {name}。</translation>
    </message>
    <message>
        <source>To go on without the packages that fail, add --skip-failed.</source>
        <translation>要跳过失败的软件包继续进行，请加上 --skip-failed。</translation>
    </message>
    <message>
        <source>The project asks for {needed}, which will not do here: {reason}. Nothing has been downloaded for it.</source>
        <translation>项目要求 {needed}，但它在这里不可用：{reason}。尚未为它下载任何内容。</translation>
    </message>
    <message>
        <source>Take torch {nearestTorch}, the nearest that does, as --torch {nearestTorch} would</source>
        <translation>改用最接近的可用版本 torch {nearestTorch}，与 --torch {nearestTorch} 相同</translation>
    </message>
    <message>
        <source>Take torch {nearestTorch}, the nearest that does</source>
        <translation>改用最接近的可用版本 torch {nearestTorch}</translation>
    </message>
    <message>
        <source>Or change the torch that the project&apos;s files ask for.</source>
        <translation>或修改项目文件中要求的 torch。</translation>
    </message>
    <message>
        <source>{path} requires {needed}, and this environment has torch {torch}. The ops will not load once that has been installed.</source>
        <translation>{path} 要求 {needed}，而此环境中是 torch {torch}。装上前者后，算子将无法加载。</translation>
    </message>
    <message>
        <source>Set the project up with its own torch</source>
        <translation>用项目自己的 torch 来设置项目</translation>
    </message>
    <message>
        <source>{path} also asks conda for these, which cannot be put into this environment: {packages}.</source>
        <translation>{path} 还要求 conda 安装这些软件包，而它们无法装入此环境：{packages}。</translation>
    </message>
    <message>
        <source>Install them in another way, or name no environment, so that the setup makes one with conda.</source>
        <translation>请用其他方式安装它们，或不指定环境，让设置过程用 conda 新建一个。</translation>
    </message>
    <message>
        <source>{path} is for {tool}, which is not installed or is not on PATH.</source>
        <translation>{path} 需要 {tool}，但它未安装或不在 PATH 中。</translation>
    </message>
    <message>
        <source>Install {tool}, or name another of the project&apos;s files with --file.</source>
        <translation>请安装 {tool}，或用 --file 指定项目的其他文件。</translation>
    </message>
    <message>
        <source>Opwright has uv work out what a project needs, and could not fetch it from your package index: {detail}</source>
        <translation>Opwright 借助 uv 确定项目所需的内容，但无法从你的软件包索引获取它：{detail}</translation>
    </message>
    <message>
        <source>Check your index, or put uv 0.8 or newer on PATH.</source>
        <translation>请检查你的索引，或把 uv 0.8 或更新版本加入 PATH。</translation>
    </message>
    <message>
        <source>{tool} has failed[[ on {name}]]: {detail}</source>
        <translation>{tool} [[在处理 {name} 时]]失败：{detail}</translation>
    </message>
    <message>
        <source>The log has its full output. Mend what it reports, and set the project up again.</source>
        <translation>日志中有它的完整输出。请修正它报告的问题，然后重新设置项目。</translation>
    </message>
    <message>
        <source>&apos;{tool} lock&apos; has failed: {detail}. The project&apos;s files are as they were.</source>
        <translation>“{tool} lock”失败：{detail}。项目的文件保持原样。</translation>
    </message>
    <message>
        <source>Mend what it reports, and try again.</source>
        <translation>请修正它报告的问题，然后重试。</translation>
    </message>
    <message>
        <source>The project has turned out to need these too, which would replace packages that you have: {packages}.</source>
        <translation>项目还需要这些软件包，而它们会替换你已有的软件包：{packages}。</translation>
    </message>
    <message>
        <source>Set it up again. The review then shows what is replaced.</source>
        <translation>请重新设置。届时确认清单会显示哪些将被替换。</translation>
    </message>
    <message>
        <source>{path} has no pin of {name}.[[ It has pins of these: {found}.]]</source>
        <translation>{path} 没有固定 {name}。[[它固定了这些：{found}。]]</translation>
    </message>
    <message>
        <source>Name the package with --package, and the project with --project.</source>
        <translation>请用 --package 指定软件包，用 --project 指定项目。</translation>
    </message>
    <message>
        <source>The new environment {path} keeps the project&apos;s plain packages.</source>
        <translation>新环境 {path} 保留了项目的普通软件包。</translation>
    </message>
    <message>
        <source>Another setup goes on from there, and a rollback removes the environment.</source>
        <translation>再次设置会从这里继续，回滚则会删除该环境。</translation>
    </message>
    <message>
        <source>The submodule {name} of {path}[[, line {line},]] could not be fetched: {detail}</source>
        <translation>无法获取 {path}[[ 第 {line} 行]]的子模块 {name}：{detail}</translation>
    </message>
    <message>
        <source>Check its address and your access to it, or put its files into that folder. The environment is as it was.</source>
        <translation>请检查它的地址和你的访问权限，或把它的文件放入该文件夹。环境保持原样。</translation>
    </message>
    <message>
        <source>A script that is started in {path} imports the package from there, and that copy has no compiled modules.</source>
        <translation>在 {path} 中启动的脚本会从那里导入该软件包，而那份副本没有编译好的模块。</translation>
    </message>
    <message>
        <source>To work in the checkout, install it as editable</source>
        <translation>要在源码目录中工作，请以可编辑方式安装</translation>
    </message>
    <message>
        <source>{name} compiles at run time, and would fail here: {detail}</source>
        <translation>{name} 在运行时编译，在这里会失败：{detail}</translation>
    </message>
    <message>
        <source>Start your command through Opwright, which gives it a toolchain that works</source>
        <translation>通过 Opwright 启动你的命令，它会提供可用的工具链</translation>
    </message>
    <message>
        <source>{path} is a list of a project&apos;s packages, and --package takes one package.</source>
        <translation>{path} 是项目的软件包列表，而 --package 只接受一个软件包。</translation>
    </message>
    <message>
        <source>Set up all that it lists</source>
        <translation>设置其中列出的全部内容</translation>
    </message>
    <message>
        <source>The project has no &apos;{value}&apos; for {option}.[[ It has these: {found}.]]</source>
        <translation>项目中没有可用于 {option} 的“{value}”。[[可用的有：{found}。]]</translation>
    </message>
    <message>
        <source>Leave the option out, or give a name that the project&apos;s files have.</source>
        <translation>请去掉该选项，或给出项目文件中已有的名称。</translation>
    </message>
    <message>
        <source>Only a folder can be installed as editable, and {name} does not come from one.</source>
        <translation>只有文件夹才能以可编辑方式安装，而 {name} 并非来自文件夹。</translation>
    </message>
    <message>
        <source>Check its source out, and name that folder.</source>
        <translation>请检出它的源码，并指定该文件夹。</translation>
    </message>
    <message>
        <source>The command {name} is not in the environment or on PATH, or cannot be run.</source>
        <translation>命令 {name} 不在环境或 PATH 中，或者无法运行。</translation>
    </message>
    <message>
        <source>Check its spelling, and put -- before it, as in: opwright run -- python train.py</source>
        <translation>请检查拼写，并在它前面加上 --，例如：opwright run -- python train.py</translation>
    </message>
    <message>
        <source>Set it up as a project, with those folders</source>
        <translation>把它作为项目来设置，并包含这些文件夹</translation>
    </message>
    <message>
        <source>Fetching the submodule %1</source>
        <translation>正在获取子模块 %1</translation>
    </message>
    <message>
        <source>Installing the project&apos;s packages with %1</source>
        <translation>正在用 %1 安装项目的软件包</translation>
    </message>
    <message>
        <source>Having %1 lock the project</source>
        <translation>正在让 %1 锁定项目</translation>
    </message>
    <message>
        <source>Working out what the project needs</source>
        <translation>正在确定项目所需的内容</translation>
    </message>
    <message>
        <source>its source, or a variable that the project gives its build, has changed</source>
        <translation>它的源码或项目为其构建设置的变量已更改</translation>
    </message>
    <message>
        <source>it was built without this value of %1</source>
        <translation>构建它时没有使用 %1 的这个值</translation>
    </message>
    <message>
        <source>it was built for the CPU</source>
        <translation>它是为 CPU 构建的</translation>
    </message>
    <message>
        <source>it was built for GPUs</source>
        <translation>它是为 GPU 构建的</translation>
    </message>
    <message>
        <source>it has no code for the architectures %1</source>
        <translation>它没有适用于架构 %1 的代码</translation>
    </message>
    <message>
        <source>it lacks the ops %1</source>
        <translation>它缺少算子 %1</translation>
    </message>
    <message>
        <source>it has no compiled code, and would compile when it is first used</source>
        <translation>它没有编译好的代码，首次使用时才会编译</translation>
    </message>
    <message>
        <source>the project keeps another build of it</source>
        <translation>项目保存了它的另一个构建</translation>
    </message>
    <message>
        <source>the install is editable</source>
        <translation>这是可编辑安装</translation>
    </message>
    <message>
        <source>it is for CUDA %1, which has no code for %2</source>
        <translation>它基于 CUDA %1，该版本没有适用于 %2 的代码</translation>
    </message>
    <message>
        <source>its CUDA %1 needs driver %2, and this machine has %3</source>
        <translation>它的 CUDA %1 需要驱动 %2，而本机是 %3</translation>
    </message>
    <message>
        <source>its extensions need a CUDA %1 toolkit, which is not here and which Opwright cannot fetch</source>
        <translation>它的扩展需要 CUDA %1 工具包，本机没有，Opwright 也无法获取</translation>
    </message>
    <message>
        <source>no release of it suits the other requirements and a Python that is here</source>
        <translation>它没有任何版本同时适合其他依赖和本机已有的 Python</translation>
    </message>
    <message>
        <source>the project goes with Python %1, and Opwright needs 3.8 or newer</source>
        <translation>项目使用 Python %1，而 Opwright 需要 3.8 或更新版本</translation>
    </message>
    <message>
        <source>its usual channels</source>
        <translation>它的常用频道</translation>
    </message>
    <message>
        <source>the project&apos;s packages</source>
        <translation>项目的软件包</translation>
    </message>
    <message>
        <source>Have git fetch these submodules, which then stay: %1.</source>
        <translation>让 git 获取这些子模块，之后它们会保留：%1。</translation>
    </message>
    <message>
        <source>Create a virtual environment in %1, with a Python %2 that uv downloads into its own folder.</source>
        <translation>在 %1 中创建虚拟环境，所用的 Python %2 由 uv 下载到它自己的文件夹。</translation>
    </message>
    <message>
        <source>Have %1 install these into %2, with what they depend on, from %4: %3.</source>
        <translation>让 %1 从 %4 把这些软件包及其依赖安装到 %2：%3。</translation>
    </message>
    <message>
        <source>Have pixi bring %1 in line with its lock file. Packages to install: %2.</source>
        <translation>让 pixi 使 %1 与其锁文件一致。要安装的软件包数：%2。</translation>
    </message>
    <message>
        <source>Opwright cannot undo what %1 changes in the environment.</source>
        <translation>Opwright 无法撤销 %1 对环境所作的更改。</translation>
    </message>
    <message>
        <source>Have %1 install these packages into %2, %3 in all: %4.</source>
        <translation>让 %1 把这些软件包安装到 %2，共 %3 个：%4。</translation>
    </message>
    <message>
        <source>Run the build scripts of these packages, which have no wheel. That is their own code, and it runs with your rights: %1.</source>
        <translation>运行这些没有 wheel 的软件包的构建脚本。那是它们自己的代码，会以你的权限运行：%1。</translation>
    </message>
    <message>
        <source>Install and build what these turn out to require, without replacing a package that you have: %1.</source>
        <translation>安装并构建它们实际需要的软件包，但不替换你已有的软件包：%1。</translation>
    </message>
    <message>
        <source>Run &apos;%1 lock&apos;, as %2 is out of date.</source>
        <translation>运行“%1 lock”，因为 %2 已过时。</translation>
    </message>
    <message>
        <source>Keep the new environment if a build fails, so that another setup goes on from there. A rollback removes it.</source>
        <translation>构建失败时保留新环境，以便再次设置时从那里继续。回滚会删除它。</translation>
    </message>
    <message>
        <source>Put the compiled modules, the files that the build generates and a compile_commands.json into %1. Earlier modules there are saved, and a rollback brings them back.</source>
        <translation>把编译好的模块、构建生成的文件和 compile_commands.json 放入 %1。那里原有的模块会被保存，回滚时恢复。</translation>
    </message>
    <message>
        <source>Remove %1.</source>
        <translation>删除 %1。</translation>
    </message>
    <message>
        <source>Keep the project&apos;s present files in %1. The environment stays as it is.</source>
        <translation>把项目当前的文件保存在 %1。环境保持不变。</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1 第 %2 行</translation>
    </message>
    <message>
        <source>it names %1, which is not there</source>
        <translation>它指向 %1，但该文件不存在</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no requirement</source>
        <translation>“%1”不是有效的依赖</translation>
    </message>
    <message>
        <source>it has no list of dependencies</source>
        <translation>它没有依赖列表</translation>
    </message>
    <message>
        <source>Opwright does not read this kind of file, or the project&apos;s manifest is not beside it</source>
        <translation>Opwright 不读取这类文件，或者项目的清单文件不在它旁边</translation>
    </message>
    <message>
        <source>%1 is not on PATH</source>
        <translation>%1 不在 PATH 中</translation>
    </message>
    <message>
        <source>{name} {version} is installed, as the project&apos;s files allow, but it cannot be imported with torch {torch}.</source>
        <translation>{name} {version} 已按项目文件的许可安装，但无法与 torch {torch} 一起导入。</translation>
    </message>
    <message>
        <source>Have the project ask for the release of {name} that was published with that torch, and set it up again.</source>
        <translation>请让项目要求与该 torch 同时发布的 {name} 版本，然后重新设置。</translation>
    </message>
    <message>
        <source>Install what torch lacks</source>
        <translation>安装 torch 缺少的包</translation>
    </message>
    <message>
        <source>Make a new environment</source>
        <translation>新建环境</translation>
    </message>
    <message>
        <source>Install py-cpuinfo</source>
        <translation>安装 py-cpuinfo</translation>
    </message>
    <message>
        <source>Install {module}</source>
        <translation>安装 {module}</translation>
    </message>
    <message>
        <source>Build and install</source>
        <translation>构建并安装</translation>
    </message>
    <message>
        <source>Install ninja</source>
        <translation>安装 ninja</translation>
    </message>
    <message>
        <source>Install pydantic 1</source>
        <translation>安装 pydantic 1</translation>
    </message>
    <message>
        <source>Install torch again</source>
        <translation>重新安装 torch</translation>
    </message>
    <message>
        <source>{path} is Python {version}, and Opwright needs {oldest} or newer.</source>
        <translation>{path} 是 Python {version}，而 Opwright 需要 {oldest} 或更新的版本。</translation>
    </message>
    <message>
        <source>Install venv as administrator</source>
        <translation>以管理员身份安装 venv</translation>
    </message>
    <message>
        <source>Or download deepspeed-{release}.tar.gz elsewhere, and name it as your own source under Options on the Check page.</source>
        <translation>或在别处下载 deepspeed-{release}.tar.gz，并在“检查”页的“选项”中把它指定为自备源码。</translation>
    </message>
    <message>
        <source>The cache has a copy from other index settings. If that one will do, name {copy} as your own source under Options on the Check page.</source>
        <translation>缓存中有一份来自其他索引设置的副本。如果可以用它，请在“检查”页的“选项”中把 {copy} 指定为自备源码。</translation>
    </message>
    <message>
        <source>Choose another release under Options on the Check page.</source>
        <translation>请在“检查”页的“选项”中选择其他版本。</translation>
    </message>
    <message>
        <source>Try again. If it stays damaged, your mirror&apos;s copy is bad: name a good one as your own source under Options on the Check page.</source>
        <translation>请重试。如果仍然损坏，说明镜像上的副本有问题：请在“检查”页的“选项”中把完好的副本指定为自备源码。</translation>
    </message>
    <message>
        <source>Install torch {toolkitsTorch}</source>
        <translation>安装 torch {toolkitsTorch}</translation>
    </message>
    <message>
        <source>Build again</source>
        <translation>重新构建</translation>
    </message>
    <message>
        <source>Choose another compiler under Options on the Check page.</source>
        <translation>请在“检查”页的“选项”中选择其他编译器。</translation>
    </message>
    <message>
        <source>Add this GPU</source>
        <translation>加入此 GPU</translation>
    </message>
    <message>
        <source>Name the GPUs that will run the ops under Options on the Check page.</source>
        <translation>请在“检查”页的“选项”中指定将运行这些算子的 GPU。</translation>
    </message>
    <message>
        <source>If it fails, leave {arch} out of the GPUs under Options on the Check page, or leave the op out.</source>
        <translation>如果失败，请在“检查”页“选项”的 GPU 中去掉 {arch}，或去掉该算子。</translation>
    </message>
    <message>
        <source>Use {otherCompilerName}</source>
        <translation>使用 {otherCompilerName}</translation>
    </message>
    <message>
        <source>Install OpenMP as administrator</source>
        <translation>以管理员身份安装 OpenMP</translation>
    </message>
    <message>
        <source>Update libstdc++</source>
        <translation>更新 libstdc++</translation>
    </message>
    <message>
        <source>Build for this processor</source>
        <translation>为此处理器构建</translation>
    </message>
    <message>
        <source>Build with Opwright</source>
        <translation>用 Opwright 构建</translation>
    </message>
    <message>
        <source>Install libaio as administrator</source>
        <translation>以管理员身份安装 libaio</translation>
    </message>
    <message>
        <source>Install deepspeed-kernels</source>
        <translation>安装 deepspeed-kernels</translation>
    </message>
    <message>
        <source>To stay on that release, choose {installed} under Options on the Check page.</source>
        <translation>要保留该版本，请在“检查”页的“选项”中选择 {installed}。</translation>
    </message>
    <message>
        <source>Choose the same ops</source>
        <translation>选择相同的算子</translation>
    </message>
    <message>
        <source>Remove the lock</source>
        <translation>删除锁文件</translation>
    </message>
    <message>
        <source>Install bash as administrator</source>
        <translation>以管理员身份安装 bash</translation>
    </message>
    <message>
        <source>The compiler rejects line {line} of {name}: {detail}</source>
        <translation>编译器不接受 {name} 的第 {line} 行：{detail}</translation>
    </message>
    <message>
        <source>Skip the failed ops</source>
        <translation>跳过失败的算子</translation>
    </message>
    <message>
        <source>Install those that passed</source>
        <translation>安装已通过的算子</translation>
    </message>
    <message>
        <source>Build for this environment</source>
        <translation>为此环境构建</translation>
    </message>
    <message>
        <source>Try another compiler or toolkit under Options on the Check page.</source>
        <translation>请在“检查”页的“选项”中尝试其他编译器或工具包。</translation>
    </message>
    <message>
        <source>Check the environment</source>
        <translation>检查环境</translation>
    </message>
    <message>
        <source>Choose the fast engine under Options on the Check page.</source>
        <translation>请在“检查”页的“选项”中选择快速引擎。</translation>
    </message>
    <message>
        <source>{path} is not a setup report that can be compared.</source>
        <translation>{path} 不是可供比较的配置报告。</translation>
    </message>
    <message>
        <source>Make one with &apos;opwright report&apos;, and a name that ends in .html, .json or .zip. An .html of Opwright 0.2 or older lacks the data.</source>
        <translation>请用“opwright report”生成一份，文件名以 .html、.json 或 .zip 结尾。Opwright 0.2 及更早版本的 .html 不含这些数据。</translation>
    </message>
    <message>
        <source>Choose one as your configuration on the Packages page.</source>
        <translation>请在“软件包”页选择其中一个作为你的配置。</translation>
    </message>
    <message>
        <source>Set up the project</source>
        <translation>设置项目</translation>
    </message>
    <message>
        <source>This machine has no Python that an environment with torch can be made from.</source>
        <translation>本机没有可用来创建带 torch 的环境的 Python。</translation>
    </message>
    <message>
        <source>This machine has no Python {version} that an environment can be made from.</source>
        <translation>本机没有可用来创建环境的 Python {version}。</translation>
    </message>
    <message>
        <source>Install Python {version} yourself, with its headers and its venv module.</source>
        <translation>请自行安装 Python {version}，包括其头文件和 venv 模块。</translation>
    </message>
    <message>
        <source>conda-forge could not be reached to download Python: {detail}</source>
        <translation>无法连接 conda-forge 来下载 Python：{detail}</translation>
    </message>
    <message>
        <source>What {index} gave as {name} is not the file that Opwright knows, so it was not used.</source>
        <translation>{index} 提供的 {name} 不是 Opwright 已知的那个文件，因此未被使用。</translation>
    </message>
    <message>
        <source>Without a Python, Opwright needs curl, wget or conda to download one, and found none of them.</source>
        <translation>没有 Python 时，Opwright 需要 curl、wget 或 conda 来下载它，但一个都没有找到。</translation>
    </message>
    <message>
        <source>Install curl, and try again.</source>
        <translation>请安装 curl，然后重试。</translation>
    </message>
    <message>
        <source>micromamba, which Opwright has downloaded to fetch Python with, does not start: {detail}</source>
        <translation>Opwright 为获取 Python 而下载的 micromamba 无法启动：{detail}</translation>
    </message>
    <message>
        <source>Set OPWRIGHT_HOME to a folder on a disk that allows programs.</source>
        <translation>请把 OPWRIGHT_HOME 设为允许运行程序的磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>Or choose it as your configuration on the Packages page, and Opwright takes a release that accepts it.</source>
        <translation>或在“软件包”页把它选作你的配置，Opwright 会选用接受它的版本。</translation>
    </message>
    <message>
        <source>Undo the install</source>
        <translation>撤销安装</translation>
    </message>
    <message>
        <source>Finish the install</source>
        <translation>完成安装</translation>
    </message>
    <message>
        <source>In this shell, Python imports the {title} in {path}, and not the one in the environment. Opwright leaves that copy alone, and proves only the environment&apos;s.</source>
        <translation>在此 shell 中，Python 导入的是 {path} 中的 {title}，而不是环境中的那一份。Opwright 不会改动该副本，只验证环境中的那一份。</translation>
    </message>
    <message>
        <source>Install all the same</source>
        <translation>仍然安装</translation>
    </message>
    <message>
        <source>Change that line, or choose a release that does with it under Options on the Check page.</source>
        <translation>请修改该行，或在“检查”页的“选项”中选择与之相容的版本。</translation>
    </message>
    <message>
        <source>Install {package} again</source>
        <translation>重新安装 {package}</translation>
    </message>
    <message>
        <source>To build from it, name {path} as your own source under Options on the Check page.</source>
        <translation>要用它构建，请在“检查”页的“选项”中把 {path} 指定为自备源码。</translation>
    </message>
    <message>
        <source>Empty the cache</source>
        <translation>清空缓存</translation>
    </message>
    <message>
        <source>Or untick &apos;Have the project keep the wheel&apos; on the Check page.</source>
        <translation>或在“检查”页取消勾选“让项目保留该 wheel”。</translation>
    </message>
    <message>
        <source>Name the one that you mean under Options on the Check page.</source>
        <translation>请在“检查”页的“选项”中指定你想用的那个。</translation>
    </message>
    <message>
        <source>To use one, name it and the present ones under Options on the Check page.</source>
        <translation>要使用其中某个，请在“检查”页的“选项”中指定它和当前的文件。</translation>
    </message>
    <message>
        <source>Take torch {nearestTorch}</source>
        <translation>改用 torch {nearestTorch}</translation>
    </message>
    <message>
        <source>Choose the whole project on the Packages page.</source>
        <translation>请在“软件包”页选择整个项目。</translation>
    </message>
    <message>
        <source>Install {tool}, or name another of the project&apos;s files under Options on the Check page.</source>
        <translation>请安装 {tool}，或在“检查”页的“选项”中指定项目的其他文件。</translation>
    </message>
    <message>
        <source>To work in the checkout, tick &apos;Install folders as editable&apos; under Options on the Check page.</source>
        <translation>要在源码目录中工作，请在“检查”页的“选项”中勾选“以可编辑方式安装文件夹”。</translation>
    </message>
    <message>
        <source>Tick &apos;Have the project keep the wheel&apos; on the Check page.</source>
        <translation>请在“检查”页勾选“让项目保留该 wheel”。</translation>
    </message>
    <message>
        <source>Open its folder as a project on the Environment page.</source>
        <translation>请在“环境”页把它所在的文件夹作为项目打开。</translation>
    </message>
    <message>
        <source>Give the extension&apos;s git address or its folder on the Packages page.</source>
        <translation>请在“软件包”页给出该扩展的 git 地址或文件夹。</translation>
    </message>
    <message>
        <source>Skip the failed packages</source>
        <translation>跳过失败的包</translation>
    </message>
    <message>
        <source>Turn them on in &apos;Variables&apos;, under Options on the Check page. Its setup.py reads these: {switches}.</source>
        <translation>请在“检查”页“选项”的“变量”中开启它们。其 setup.py 会读取：{switches}。</translation>
    </message>
    <message>
        <source>If you do want it without that code, build for the CPU only under Options on the Check page.</source>
        <translation>如果确实不需要那部分代码，请在“检查”页的“选项”中选择仅为 CPU 构建。</translation>
    </message>
    <message>
        <source>Name the GPUs that will run it under Options on the Check page. That takes a torch with CUDA.</source>
        <translation>请在“检查”页的“选项”中指定将运行它的 GPU。这需要带 CUDA 的 torch。</translation>
    </message>
    <message>
        <source>If it came from a folder or a git address, give that on the Packages page.</source>
        <translation>如果它来自文件夹或 git 地址，请在“软件包”页填写。</translation>
    </message>
    <message>
        <source>Give it in &apos;Variables&apos;, under Options on the Check page.</source>
        <translation>请在“检查”页“选项”的“变量”中填写。</translation>
    </message>
    <message>
        <source>Use the other toolkit</source>
        <translation>使用另一个工具包</translation>
    </message>
    <message>
        <source>Get CUDA {toolkitToGet}</source>
        <translation>获取 CUDA {toolkitToGet}</translation>
    </message>
    <message>
        <source>Install torch {suitableTorch}</source>
        <translation>安装 torch {suitableTorch}</translation>
    </message>
    <message>
        <source>To keep this torch, get NVIDIA&apos;s runfile for CUDA {wanted}. With --toolkit --toolkitpath=FOLDER it needs no administrator; then name that folder under Options on the Check page.</source>
        <translation>要保留这个 torch，请获取 NVIDIA 的 CUDA {wanted} runfile。加上 --toolkit --toolkitpath=FOLDER 就不需要管理员权限；然后在“检查”页的“选项”中指定该文件夹。</translation>
    </message>
    <message>
        <source>Install CUDA {wanted} with conda</source>
        <translation>用 conda 安装 CUDA {wanted}</translation>
    </message>
    <message>
        <source>Install CUDA {wanted} as administrator</source>
        <translation>以管理员身份安装 CUDA {wanted}</translation>
    </message>
    <message>
        <source>If a toolkit is installed elsewhere, name its folder under Options on the Check page.</source>
        <translation>如果工具包装在别处，请在“检查”页的“选项”中指定其文件夹。</translation>
    </message>
    <message>
        <source>Complete CUDA {cuda}</source>
        <translation>补全 CUDA {cuda}</translation>
    </message>
    <message>
        <source>Use the portable compiler</source>
        <translation>使用便携编译器</translation>
    </message>
    <message>
        <source>Get gcc {gcc}</source>
        <translation>获取 gcc {gcc}</translation>
    </message>
    <message>
        <source>Install gcc {gcc} as administrator</source>
        <translation>以管理员身份安装 gcc {gcc}</translation>
    </message>
    <message>
        <source>Install gcc {gcc} with conda</source>
        <translation>用 conda 安装 gcc {gcc}</translation>
    </message>
    <message>
        <source>If one is installed elsewhere, name it under Options on the Check page.</source>
        <translation>如果装在别处，请在“检查”页的“选项”中指定它。</translation>
    </message>
    <message>
        <source>Install g++ as administrator</source>
        <translation>以管理员身份安装 g++</translation>
    </message>
    <message>
        <source>Download Python {pythonToGet} from conda-forge into Opwright&apos;s own folder, and make the environment from it</source>
        <translation>从 conda-forge 把 Python {pythonToGet} 下载到 Opwright 自己的文件夹，并用它创建环境</translation>
    </message>
    <message>
        <source>Get Python {pythonToGet}</source>
        <translation>获取 Python {pythonToGet}</translation>
    </message>
    <message>
        <source>Check your connection and HTTPS_PROXY. To use a mirror of conda-forge, name it as channel_alias in .condarc, or in CONDA_CHANNEL_ALIAS.</source>
        <translation>请检查网络连接和 HTTPS_PROXY。要使用 conda-forge 的镜像，请在 .condarc 的 channel_alias 或 CONDA_CHANNEL_ALIAS 中指定。</translation>
    </message>
    <message>
        <source>Get Python&apos;s headers</source>
        <translation>获取 Python 头文件</translation>
    </message>
    <message>
        <source>Install the headers as administrator</source>
        <translation>以管理员身份安装头文件</translation>
    </message>
    <message>
        <source>Install libaio with conda</source>
        <translation>用 conda 安装 libaio</translation>
    </message>
    <message>
        <source>Get libaio</source>
        <translation>获取 libaio</translation>
    </message>
    <message>
        <source>Get CUTLASS</source>
        <translation>获取 CUTLASS</translation>
    </message>
    <message>
        <source>If you can do with another release than the one that you named, choose {suitable} under Options on the Check page.</source>
        <translation>如果可以不用你指定的版本，请在“检查”页的“选项”中选择 {suitable}。</translation>
    </message>
    <message>
        <source>Check that out, and name its folder as your own source under Options on the Check page.</source>
        <translation>请检出它，并在“检查”页的“选项”中把其文件夹指定为自备源码。</translation>
    </message>
    <message>
        <source>Build for {suitableArch}</source>
        <translation>为 {suitableArch} 构建</translation>
    </message>
    <message>
        <source>Replace torch with the build of {torchWithCuda} that has CUDA</source>
        <translation>把 torch 换成带 CUDA 的 {torchWithCuda}</translation>
    </message>
    <message>
        <source>Install torch for CUDA</source>
        <translation>安装 CUDA 版 torch</translation>
    </message>
    <message>
        <source>If the source is yours, correct that line in {path} and build again.</source>
        <translation>如果源码是你的，请改正 {path} 中的这一行，然后重新构建。</translation>
    </message>
    <message>
        <source>Use the stock engine</source>
        <translation>使用原版引擎</translation>
    </message>
    <message>
        <source>Fused and CPU Adam optimizers</source>
        <translation>融合 Adam 与 CPU Adam 优化器</translation>
    </message>
    <message>
        <source>Offloading</source>
        <translation>Offload 训练</translation>
    </message>
    <message>
        <source>Training with state on the CPU or NVMe</source>
        <translation>把状态放在 CPU 或 NVMe 上训练</translation>
    </message>
    <message>
        <source>Fused transformer kernels</source>
        <translation>融合的 Transformer 内核</translation>
    </message>
    <message>
        <source>Training of large models</source>
        <translation>大模型训练</translation>
    </message>
    <message>
        <source>Causal convolutions for Mamba</source>
        <translation>用于 Mamba 的因果卷积</translation>
    </message>
    <message>
        <source>Rendering of Gaussian splats</source>
        <translation>高斯泼溅渲染</translation>
    </message>
    <message>
        <source>Mamba state-space models</source>
        <translation>Mamba 状态空间模型</translation>
    </message>
    <message>
        <source>OpenMMLab&apos;s computer vision ops</source>
        <translation>OpenMMLab 的计算机视觉算子</translation>
    </message>
    <message>
        <source>Clustering of graphs and points</source>
        <translation>图与点的聚类</translation>
    </message>
    <message>
        <source>Reductions over graphs</source>
        <translation>图上的归约运算</translation>
    </message>
    <message>
        <source>Sparse matrices for graphs</source>
        <translation>用于图的稀疏矩阵</translation>
    </message>
    <message>
        <source>Downloading the packages</source>
        <translation>正在下载软件包</translation>
    </message>
    <message>
        <source>Installing the system&apos;s packages</source>
        <translation>正在安装系统软件包</translation>
    </message>
    <message>
        <source>Leave these ops out</source>
        <translation>去掉这些算子</translation>
    </message>
    <message>
        <source>Too old: Opwright needs Python %1 or newer.</source>
        <translation>太旧：Opwright 需要 Python %1 或更新的版本。</translation>
    </message>
    <message>
        <source>Its torch did not import when it was last checked (%1).</source>
        <translation>上次检查时，它的 torch 无法导入（%1）。</translation>
    </message>
    <message>
        <source>it has no package of that name, or did not answer</source>
        <translation>其中没有这个名字的包，或者它没有响应</translation>
    </message>
    <message>
        <source>Installing the packages needed by %1</source>
        <translation>正在安装 %1 需要的包</translation>
    </message>
    <message>
        <source>%1 is the newest tested release that suits this Python and torch.</source>
        <translation>%1 是适合这个 Python 和 torch 的最新已测试版本。</translation>
    </message>
    <message>
        <source>as it is the newest tested release that suits</source>
        <translation>因为它是合适的最新已测试版本</translation>
    </message>
    <message>
        <source>{title}[[ {release}]] could not be downloaded from your package index[[ at {index}]] ({detail}).[[ {aboutWheels}]]</source>
        <translation>无法从你的软件包索引[[（{index}）]]下载 {title}[[ {release}]]（{detail}）。[[{aboutWheels}]]</translation>
    </message>
    <message>
        <source>Your package index[[ at {index}]] has no source for {title}[[ {release}]]; its newest is {detail}.[[ {aboutWheels}]]</source>
        <translation>你的软件包索引[[（{index}）]]没有 {title}[[ {release}]] 的源码；最新的是 {detail}。[[{aboutWheels}]]</translation>
    </message>
    <message>
        <source>{title} has to be built, unless a third party has a wheel that fits. These publish wheels of it, and have not been asked: {publishers}.</source>
        <translation>{title} 需要构建，除非第三方有合适的 wheel。以下第三方发布了它的 wheel，但尚未询问：{publishers}。</translation>
    </message>
    <message>
        <source>Ask {publishers} for a wheel, as --fix --allow publisher does</source>
        <translation>向 {publishers} 查询 wheel，效果同 --fix --allow publisher</translation>
    </message>
    <message>
        <source>Ask {publishers}</source>
        <translation>询问 {publishers}</translation>
    </message>
    <message>
        <source>Ask {publishers} for a wheel</source>
        <translation>向 {publishers} 查询 wheel</translation>
    </message>
    <message>
        <source>What was chosen in place of a build has failed, and the next way to get {title} needs another look.</source>
        <translation>用来代替构建的方案失败了，获取 {title} 的下一种方式需要你再看一下。</translation>
    </message>
    <message>
        <source>Go on with the next way</source>
        <translation>改用下一种方式继续</translation>
    </message>
    <message>
        <source>Look at the next way</source>
        <translation>查看下一种方式</translation>
    </message>
    <message>
        <source>This wheel could not be downloaded: {detail}.</source>
        <translation>无法下载这个 wheel：{detail}。</translation>
    </message>
    <message>
        <source>Try again. The download goes on from where it stopped.</source>
        <translation>请重试。下载会从中断处继续。</translation>
    </message>
    <message>
        <source>This wheel was built for another torch than {torch}, which does not have {name}.</source>
        <translation>这个 wheel 不是为 torch {torch} 构建的，该 torch 没有 {name}。</translation>
    </message>
    <message>
        <source>This wheel needs a newer libstdc++: {path} does not have {needed}.</source>
        <translation>这个 wheel 需要更新的 libstdc++：{path} 没有 {needed}。</translation>
    </message>
    <message>
        <source>This wheel is for CUDA[[ {built}]], which torch {torch} does not have.</source>
        <translation>这个 wheel 需要 CUDA[[ {built}]]，而 torch {torch} 没有。</translation>
    </message>
    <message>
        <source>This wheel was built for {built}, and the ops are wanted for {needed}.</source>
        <translation>这个 wheel 是为 {built} 构建的，而需要的是用于 {needed} 的算子。</translation>
    </message>
    <message>
        <source>This wheel has kernels for architecture {built}, and none that run on {arch}.</source>
        <translation>这个 wheel 含有架构 {built} 的内核，但没有能在 {arch} 上运行的内核。</translation>
    </message>
    <message>
        <source>This wheel lacks some of the chosen ops: {ops}.</source>
        <translation>这个 wheel 缺少部分所选算子：{ops}。</translation>
    </message>
    <message>
        <source>This wheel holds release {built}, which is not the one in its name.</source>
        <translation>这个 wheel 里是 {built} 版，与文件名中的版本不符。</translation>
    </message>
    <message>
        <source>The proof of {op} has failed: {detail}</source>
        <translation>{op} 未通过验证：{detail}</translation>
    </message>
    <message>
        <source>&apos;{value}&apos; is neither a folder nor an address that begins with https:// or http://, so no wheels can come from it.</source>
        <translation>“{value}”既不是文件夹，也不是以 https:// 或 http:// 开头的地址，因此无法从中获取 wheel。</translation>
    </message>
    <message>
        <source>Your list of publishers, {path}, cannot be read[[ at line {line}]]: {detail}.</source>
        <translation>无法读取你的发布者列表 {path}[[（第 {line} 行）]]：{detail}。</translation>
    </message>
    <message>
        <source>Mend the file, or move it away.</source>
        <translation>请修正该文件，或将它移走。</translation>
    </message>
    <message>
        <source>The recipe names the publisher {name}, which neither Opwright nor {path} describes.</source>
        <translation>配方中写了发布者 {name}，但 Opwright 和 {path} 都没有它的描述。</translation>
    </message>
    <message>
        <source>Add the publisher to that file, or take it out of the recipe.</source>
        <translation>请把该发布者加入那个文件，或从配方中删去。</translation>
    </message>
    <message>
        <source>Third parties publish wheels of it: {publishers}. To ask them, add --fix --allow publisher.</source>
        <translation>有第三方发布了它的 wheel：{publishers}。要询问它们，请加上 --fix --allow publisher。</translation>
    </message>
    <message>
        <source>Third parties publish wheels of it: {publishers}. You can let Opwright ask them under Options.</source>
        <translation>有第三方发布了它的 wheel：{publishers}。你可以在“选项”中允许 Opwright 询问它们。</translation>
    </message>
    <message>
        <source>Looking inside what was downloaded</source>
        <translation>正在检查下载的内容</translation>
    </message>
    <message>
        <source>Preparing the source of %1</source>
        <translation>正在准备 %1 的源码</translation>
    </message>
    <message>
        <source>Asking setup.py how to build %1</source>
        <translation>正在向 setup.py 询问 %1 的构建方式</translation>
    </message>
    <message>
        <source>Compiling %1</source>
        <translation>正在编译 %1</translation>
    </message>
    <message>
        <source>Compiling %1 as pip does</source>
        <translation>正在按 pip 的方式编译 %1</translation>
    </message>
    <message>
        <source>Packing the wheel of %1</source>
        <translation>正在打包 %1 的 wheel</translation>
    </message>
    <message>
        <source>Packing the wheel of %1 without %2</source>
        <translation>正在打包不含 %2 的 %1 wheel</translation>
    </message>
    <message>
        <source>Moving %1 into place</source>
        <translation>正在把 %1 移入环境</translation>
    </message>
    <message>
        <source>Having the project keep the wheel of %1</source>
        <translation>正在让项目保留 %1 的 wheel</translation>
    </message>
    <message>
        <source>Looking for a published wheel</source>
        <translation>正在查找已发布的 wheel</translation>
    </message>
    <message>
        <source>Write a wheel of %1 and its manifest to %2, replacing any of the same name, and list it there in opwright-wheels.json.</source>
        <translation>把 %1 的 wheel 及其清单写入 %2（替换同名文件），并在那里的 opwright-wheels.json 中列出它。</translation>
    </message>
    <message>
        <source>Download %1 from %2, and look inside it before it is installed. Its code runs with your rights.</source>
        <translation>从%2下载 %1，并在安装前检查其内容。它的代码会以你的权限运行。</translation>
    </message>
    <message>
        <source>Take %1 from %2. Its code runs with your rights.</source>
        <translation>使用来自%2的 %1。它的代码会以你的权限运行。</translation>
    </message>
    <message>
        <source>Add the packages that the wheel turns out to require. None that you have is replaced.</source>
        <translation>添加该 wheel 实际依赖的软件包。不会替换你已有的任何软件包。</translation>
    </message>
    <message>
        <source>If that wheel fails, try the next one, and then build %1 from your package index&apos;s source. A build runs the package&apos;s build script with your rights, and adds the packages that it needs.</source>
        <translation>如果该 wheel 不可用，就尝试下一个，最后用软件包索引中的源码构建 %1。构建会以你的权限运行该软件包的构建脚本，并添加它需要的软件包。</translation>
    </message>
    <message>
        <source>Have the project take the wheel from %1, and keep only its address and its hash.</source>
        <translation>让项目从 %1 获取该 wheel，只保存它的地址和哈希值。</translation>
    </message>
    <message>
        <source>its makers (%1)</source>
        <translation>其作者（%1）</translation>
    </message>
    <message>
        <source>the third party %1</source>
        <translation>第三方 %1</translation>
    </message>
    <message>
        <source>as there is a wheel of it</source>
        <translation>因为这个版本有 wheel</translation>
    </message>
    <message>
        <source>No published wheel is taken, as you have asked for a build from source.</source>
        <translation>不使用已发布的 wheel，因为你要求从源码构建。</translation>
    </message>
    <message>
        <source>No published wheel is taken, as pip&apos;s setting no-binary asks for a build.</source>
        <translation>不使用已发布的 wheel，因为 pip 的 no-binary 设置要求构建。</translation>
    </message>
    <message>
        <source>No published wheel is taken, as variables have been set for this build.</source>
        <translation>不使用已发布的 wheel，因为这次构建设置了变量。</translation>
    </message>
    <message>
        <source>No published wheel is taken, as your own recipe changes this build.</source>
        <translation>不使用已发布的 wheel，因为你自己的配方改变了这次构建。</translation>
    </message>
    <message>
        <source>No published wheel is taken, as tools or options have been chosen for this build.</source>
        <translation>不使用已发布的 wheel，因为这次构建指定了工具或选项。</translation>
    </message>
    <message>
        <source>No published wheel is taken, as the project&apos;s files allow only what has their hashes.</source>
        <translation>不使用已发布的 wheel，因为项目文件只允许哈希值相符的文件。</translation>
    </message>
    <message>
        <source>there is no pip to ask with</source>
        <translation>没有可用于查询的 pip</translation>
    </message>
    <message>
        <source>There is no wheel of it for this Python and system from %1.</source>
        <translation>%1没有适用于这个 Python 和系统的 wheel。</translation>
    </message>
    <message>
        <source>The wheels from %1 are of other releases: %2.</source>
        <translation>来自%1的 wheel 属于其他版本：%2。</translation>
    </message>
    <message>
        <source>The wheels from %1 are for others: %2.</source>
        <translation>来自%1的 wheel 适用于其他环境：%2。</translation>
    </message>
    <message>
        <source>it does not have the hash that is published</source>
        <translation>它的哈希值与发布的不符</translation>
    </message>
    <message>
        <source>it has had too many requests from this address</source>
        <translation>来自此地址的请求过多</translation>
    </message>
    <message>
        <source>its answer could not be read: %1</source>
        <translation>无法读取它的应答：%1</translation>
    </message>
    <message>
        <source>the proxy did not answer, or refused</source>
        <translation>代理没有响应，或拒绝了请求</translation>
    </message>
    <message>
        <source>its certificate is not trusted</source>
        <translation>它的证书不受信任</translation>
    </message>
    <message>
        <source>it did not answer</source>
        <translation>它没有响应</translation>
    </message>
    <message>
        <source>Memory is running short, so %1 stops and will start again later.</source>
        <translation>内存即将用尽，因此 %1 已停止，稍后将重新开始。</translation>
    </message>
    <message>
        <source>Compiling on these nodes of Slurm job %1: %2.</source>
        <translation>正在 Slurm 作业 %1 的这些节点上编译：%2。</translation>
    </message>
    <message>
        <source>Compiling on this machine alone, as Slurm does not show job %1 as running (%2).</source>
        <translation>仅在本机上编译，因为 Slurm 未显示作业 %1 正在运行（%2）。</translation>
    </message>
    <message>
        <source>No node of the Slurm job can be used, so this machine compiles alone.</source>
        <translation>Slurm 作业中没有可用的节点，因此仅在本机上编译。</translation>
    </message>
    <message>
        <source>Not using node %1: %2</source>
        <translation>不使用节点 %1：%2</translation>
    </message>
    <message>
        <source>it does not share the folder %1. Set OPWRIGHT_HOME to a folder that all the nodes share.</source>
        <translation>它未共享文件夹 %1。请将 OPWRIGHT_HOME 设为所有节点共享的文件夹。</translation>
    </message>
    <message>
        <source>%1 is not the same there as here.</source>
        <translation>该节点上的 %1 与本机的不同。</translation>
    </message>
    <message>
        <source>%1 has failed there, but compiles here.</source>
        <translation>%1 在该节点上失败，但在本机可以编译。</translation>
    </message>
    <message>
        <source>it has not answered for %1 seconds.</source>
        <translation>它已有 %1 秒没有响应。</translation>
    </message>
    <message>
        <source>its step has ended.</source>
        <translation>它的作业步已结束。</translation>
    </message>
    <message>
        <source>its answers are damaged, or come from another release of Opwright.</source>
        <translation>它的响应已损坏，或来自另一个版本的 Opwright。</translation>
    </message>
    <message>
        <source>Have pixi write %1, and then bring %2 in line with it. Those of its packages that compile against torch are built with their own build scripts, and pinned unless you have turned that off. A pin that is in the way is made again.</source>
        <translation>让 pixi 写入 %1，再使 %2 与之一致。其中需要针对 torch 编译的包会用它们自己的构建脚本构建，并固定到项目中（除非你已关闭此功能）。妨碍此事的固定项会重新生成。</translation>
    </message>
    <message>
        <source>Install torch %1 for the CPU into it: a download of about 150 MB.</source>
        <translation>在其中安装 CPU 版 torch %1：需下载约 150 MB。</translation>
    </message>
    <message>
        <source>Opwright got no list of wheels from %1: %2.</source>
        <translation>Opwright 未能从%1获得 wheel 列表：%2。</translation>
    </message>
    <message>
        <source>what arrived is no wheel</source>
        <translation>收到的内容不是 wheel</translation>
    </message>
    <message>
        <source>{path} gives none of the sizes by which the ops are chosen.</source>
        <translation>{path} 没有给出任何用于选择算子的大小。</translation>
    </message>
    <message>
        <source>Name the ops with --ops. They are {allowed}.</source>
        <translation>用 --ops 指定算子。可选的有 {allowed}。</translation>
    </message>
    <message>
        <source>Tick the ops in the table.</source>
        <translation>在表中勾选算子。</translation>
    </message>
    <message>
        <source>The section {name} of {path} leaves its size to the model&apos;s defaults, which Opwright does not know.</source>
        <translation>{path} 的 {name} 部分沿用模型的默认大小，而 Opwright 不知道这些默认值。</translation>
    </message>
    <message>
        <source>{path} has a size that is not a positive number: {value}.</source>
        <translation>{path} 中有一个大小不是正数：{value}。</translation>
    </message>
    <message>
        <source>{path} has a size that is too large for any of the ops: {value}.</source>
        <translation>{path} 中有一个大小对所有算子来说都太大：{value}。</translation>
    </message>
    <message>
        <source>{path} cannot be read as a model&apos;s configuration: {detail}.</source>
        <translation>无法将 {path} 作为模型配置读取：{detail}。</translation>
    </message>
    <message>
        <source>No file of the source matches &apos;{value}&apos;, which the recipe gives for the op {op}. So the ops cannot be built apart.</source>
        <translation>源码中没有文件匹配配方为算子 {op} 给出的“{value}”，因此无法分开构建这些算子。</translation>
    </message>
    <message>
        <source>Build all the ops, or take a release that the recipe describes.</source>
        <translation>构建全部算子，或选用配方所描述的版本。</translation>
    </message>
    <message>
        <source>You may need only one of its ops. Name it with --ops. They are {allowed}.</source>
        <translation>你可能只需要它的一个算子。用 --ops 指定。可选的有 {allowed}。</translation>
    </message>
    <message>
        <source>You may need only one of its ops: {allowed}. Untick the others in the table.</source>
        <translation>你可能只需要它的一个算子：{allowed}。请在表中取消勾选其余算子。</translation>
    </message>
    <message>
        <source>Fast, exact attention for transformers</source>
        <translation>用于 Transformer 的快速、精确注意力</translation>
    </message>
    <message>
        <source>it needs CUDA 11.7 or newer</source>
        <translation>它需要 CUDA 11.7 或更新版本</translation>
    </message>
    <message>
        <source>Head sizes</source>
        <translation>注意力头大小</translation>
    </message>
    <message>
        <source>Attention with a head size of 1 to 32</source>
        <translation>头大小为 1 到 32 的注意力</translation>
    </message>
    <message>
        <source>Attention with a head size of 33 to 64</source>
        <translation>头大小为 33 到 64 的注意力</translation>
    </message>
    <message>
        <source>Attention with a head size of 65 to 96</source>
        <translation>头大小为 65 到 96 的注意力</translation>
    </message>
    <message>
        <source>Attention with a head size of 97 to 128</source>
        <translation>头大小为 97 到 128 的注意力</translation>
    </message>
    <message>
        <source>Attention with a head size of 129 to 192</source>
        <translation>头大小为 129 到 192 的注意力</translation>
    </message>
    <message>
        <source>Attention with a head size of 193 to 256</source>
        <translation>头大小为 193 到 256 的注意力</translation>
    </message>
    <message>
        <source>Have the kernels include only the one structure of torch&apos;s that they use, and not its tensors.</source>
        <translation>让内核只包含它们用到的那一个 torch 结构，而不包含其张量。</translation>
    </message>
    <message>
        <source>Leave out the kernels for soft-capping with dropout, which it refuses to launch.</source>
        <translation>略去同时使用 soft-capping 与 dropout 的内核，它本就拒绝启动这些内核。</translation>
    </message>
    <message>
        <source>Leave out the kernels that it launches only on other GPUs than the chosen ones.</source>
        <translation>略去它只在所选 GPU 之外的 GPU 上启动的内核。</translation>
    </message>
    <message>
        <source>Leave out the kernels that need more shared memory than the chosen GPUs have.</source>
        <translation>略去所需共享内存超过所选 GPU 容量的内核。</translation>
    </message>
    <message>
        <source>attention in fp32</source>
        <translation>fp32 注意力</translation>
    </message>
    <message>
        <source>A conda channel could not be reached.</source>
        <translation>无法访问 conda 频道。</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>The source of {title} lacks files that its build needs: {found}.</source>
        <translation>{title} 的源码缺少其构建需要的文件：{found}。</translation>
    </message>
    <message>
        <source>They were left out when this release was packed. Build it from its repository</source>
        <translation>打包这个发行版时遗漏了它们。请从其仓库构建</translation>
    </message>
    <message>
        <source>They were left out when this release was packed. Give git+{repository} on the Packages page.</source>
        <translation>打包这个发行版时遗漏了它们。请在“软件包”页给出 git+{repository}。</translation>
    </message>
    <message>
        <source>They were left out when this archive was packed. Give the project&apos;s git address in its place, as in git+https://HOST/PROJECT@TAG.</source>
        <translation>打包这个压缩包时遗漏了它们。请改为给出该项目的 git 地址，例如 git+https://HOST/PROJECT@TAG。</translation>
    </message>
    <message>
        <source>See whether the project&apos;s instructions have a step that makes or fetches them.</source>
        <translation>请查看该项目的说明中是否有生成或获取它们的步骤。</translation>
    </message>
    <message>
        <source>The setup.py of {title} names files that its source lacks: {found}.</source>
        <translation>{title} 的 setup.py 列出了其源码中没有的文件：{found}。</translation>
    </message>
    <message>
        <source>If the build turns out to need them, build it from its repository</source>
        <translation>如果构建确实需要它们，请从其仓库构建</translation>
    </message>
    <message>
        <source>If the build turns out to need them, give git+{repository} on the Packages page.</source>
        <translation>如果构建确实需要它们，请在“软件包”页给出 git+{repository}。</translation>
    </message>
    <message>
        <source>If the build turns out to need them, it stops before it compiles anything.</source>
        <translation>如果构建确实需要它们，它会在编译任何内容之前停止。</translation>
    </message>
    <message>
        <source>The publisher of {title} has yanked the release {release}[[: {detail}]].</source>
        <translation>{title} 的发布者已撤回发行版 {release}[[：{detail}]]。</translation>
    </message>
    <message>
        <source>Unless you need this very release, leave the version out, or name another.</source>
        <translation>除非你确实需要这个发行版，否则请不写版本，或指定其他版本。</translation>
    </message>
    <message>
        <source>The newest release of {title}, {newest}, has no source on your package index, so the older {release} is built.</source>
        <translation>{title} 的最新发行版 {newest} 在你的软件包索引上没有源码，因此构建较旧的 {release}。</translation>
    </message>
    <message>
        <source>For newer code, build it from its repository</source>
        <translation>如需较新的代码，请从其仓库构建</translation>
    </message>
    <message>
        <source>For newer code, give git+{repository} on the Packages page.</source>
        <translation>如需较新的代码，请在“软件包”页给出 git+{repository}。</translation>
    </message>
    <message>
        <source>For newer code, give the project&apos;s git address, as in git+https://HOST/PROJECT@TAG.</source>
        <translation>如需较新的代码，请给出该项目的 git 地址，例如 git+https://HOST/PROJECT@TAG。</translation>
    </message>
    <message>
        <source>Your package index[[ at {index}]] has no package named {title}, or none for this Python.[[ {aboutWheels}]]</source>
        <translation>你的软件包索引[[（{index}）]]没有名为 {title} 的软件包，或没有适用于这个 Python 的版本。[[{aboutWheels}]]</translation>
    </message>
    <message>
        <source>Check the name&apos;s spelling. Much research code is on no index, so give its folder or its git address.</source>
        <translation>请检查名称的拼写。许多研究代码不在任何索引上，此时请给出其文件夹或 git 地址。</translation>
    </message>
    <message>
        <source>The build of {title} downloads files of its own, and that has failed.</source>
        <translation>{title} 的构建会自行下载文件，而下载失败了。</translation>
    </message>
    <message>
        <source>Check this machine&apos;s network and its proxy variables. Or make the wheel on a machine that has a network, and install that here.</source>
        <translation>请检查本机的网络及其代理变量。或者在有网络的机器上生成 wheel，再在这里安装。</translation>
    </message>
    <message>
        <source>{path} itself has no compiled code, but these folders in it do: {found}.</source>
        <translation>{path} 本身没有需要编译的代码，但其中的这些文件夹有：{found}。</translation>
    </message>
    <message>
        <source>{title} has no compiled code, so it is installed as pip would install it.</source>
        <translation>{title} 没有需要编译的代码，因此按 pip 的方式安装。</translation>
    </message>
    <message>
        <source>{title} does its own compiling[[, through {tool}]], so its build takes longer and is not cached.</source>
        <translation>{title} [[通过 {tool} ]]自行编译，因此构建耗时更长，且不会被缓存。</translation>
    </message>
    <message>
        <source>The build of {title} has made no compiled module, so you have only its Python code, as you would from pip.</source>
        <translation>{title} 的构建没有生成编译模块，因此你只得到它的 Python 代码，与使用 pip 时相同。</translation>
    </message>
    <message>
        <source>If it compiles its code when that is first used, start your program through &apos;opwright run&apos;.</source>
        <translation>如果它在首次使用时才编译代码，请通过 &apos;opwright run&apos; 启动你的程序。</translation>
    </message>
    <message>
        <source>Importing {name} fails, because this Python has no module {module}.</source>
        <translation>导入 {name} 失败，因为这个 Python 没有模块 {module}。</translation>
    </message>
    <message>
        <source>Install the package that has it, which may go by another name. Nothing has to be built again.</source>
        <translation>请安装提供它的软件包，其名称可能不同。无需重新构建。</translation>
    </message>
    <message>
        <source>Importing {name} fails, because it is written for an older Python: {detail}</source>
        <translation>导入 {name} 失败，因为它是为较旧的 Python 编写的：{detail}</translation>
    </message>
    <message>
        <source>Use a newer release of it, or an environment with the Python that its instructions name.</source>
        <translation>请使用它较新的发行版，或使用带有其说明所指定 Python 的环境。</translation>
    </message>
    <message>
        <source>Importing {name} fails, because it is written for another release of {package}: {detail}</source>
        <translation>导入 {name} 失败，因为它是为 {package} 的另一个发行版编写的：{detail}</translation>
    </message>
    <message>
        <source>Use a release of it that is as old as your {package}, or the {package} that its instructions name.</source>
        <translation>请使用与你的 {package} 同时期的发行版，或使用其说明所指定的 {package}。</translation>
    </message>
    <message>
        <source>Importing {name} fails, because it uses pkg_resources, which setuptools 82 has removed.</source>
        <translation>导入 {name} 失败，因为它使用了已被 setuptools 82 移除的 pkg_resources。</translation>
    </message>
    <message>
        <source>Whether {name} itself can be imported could not be tried here: {detail}</source>
        <translation>无法在这里试验 {name} 本身能否导入：{detail}</translation>
    </message>
    <message>
        <source>Import it once on a machine that will run it.</source>
        <translation>请在将要运行它的机器上导入一次。</translation>
    </message>
    <message>
        <source>Supply the TH and THC headers, which torch has removed, with their checks, streams and allocations in terms of today&apos;s torch.</source>
        <translation>补上 torch 已移除的 TH 和 THC 头文件，其中的检查、流和内存分配改用现在的 torch 实现。</translation>
    </message>
    <message>
        <source>Supply THCCeilDiv and THCRoundUp, which torch has removed.</source>
        <translation>补上 torch 已移除的 THCCeilDiv 和 THCRoundUp。</translation>
    </message>
    <message>
        <source>Do without THC&apos;s state, which torch no longer has and nothing reads.</source>
        <translation>不再使用 THC 的状态：torch 已没有它，也没有代码读取它。</translation>
    </message>
    <message>
        <source>Let AT_CHECK stand for TORCH_CHECK, which is its name now.</source>
        <translation>让 AT_CHECK 代表 TORCH_CHECK，这是它现在的名称。</translation>
    </message>
    <message>
        <source>Let CHECK_EQ and its like stand for TORCH_CHECK_EQ and its like, which are their names now.</source>
        <translation>让 CHECK_EQ 等代表 TORCH_CHECK_EQ 等，这是它们现在的名称。</translation>
    </message>
    <message>
        <source>Use CUDA&apos;s own atomicAdd for doubles, in place of the package&apos;s copy for GPUs that had none.</source>
        <translation>对 double 使用 CUDA 自带的 atomicAdd，代替该包为旧 GPU 编写的版本。</translation>
    </message>
    <message>
        <source>Supply cub::Sum, cub::Max and their like, which CUDA 13 has removed.</source>
        <translation>补上 CUDA 13 已移除的 cub::Sum、cub::Max 等。</translation>
    </message>
    <message>
        <source>Supply CUB&apos;s constant, counting and transforming iterators, which CUDA 13 has removed.</source>
        <translation>补上 CUDA 13 已移除的 CUB 常量、计数和变换迭代器。</translation>
    </message>
    <message>
        <source>Supply cub::LaneId, cub::CTA_SYNC and their like, which CUDA 13 has removed.</source>
        <translation>补上 CUDA 13 已移除的 cub::LaneId、cub::CTA_SYNC 等。</translation>
    </message>
    <message>
        <source>Supply thrust::unary_function, binary_function and identity, which CUDA 13 has removed.</source>
        <translation>补上 CUDA 13 已移除的 thrust::unary_function、binary_function 和 identity。</translation>
    </message>
    <message>
        <source>Include Thrust&apos;s algorithms. Older code counts on other headers for them, which newer toolkits have tidied.</source>
        <translation>包含 Thrust 的算法头文件。旧代码依赖其他头文件间接引入它们，而较新的工具包已不再这样做。</translation>
    </message>
    <message>
        <source>Let the host&apos;s compiler find Thrust and CUB, which CUDA 13 keeps in a folder of their own.</source>
        <translation>让主机编译器找到 Thrust 和 CUB，CUDA 13 把它们放在单独的文件夹中。</translation>
    </message>
    <message>
        <source>Let cudaThreadSynchronize and cudaThreadExit stand for the calls that took their place.</source>
        <translation>让 cudaThreadSynchronize 和 cudaThreadExit 代表取代它们的调用。</translation>
    </message>
    <message>
        <source>Take nvToolsExt.h from NVTX 3, as the toolkit no longer has the older one.</source>
        <translation>改用 NVTX 3 的 nvToolsExt.h，因为工具包已不再提供旧版本。</translation>
    </message>
    <message>
        <source>Compile for architecture 7.5 where the package&apos;s own build names an older one, which this toolkit has dropped.</source>
        <translation>该包自己的构建指定了此工具包已不支持的旧架构，改为针对架构 7.5 编译。</translation>
    </message>
    <message>
        <source>The build asks for %1. That is fetched for it alone, and not installed.</source>
        <translation>构建需要 %1。它只为这次构建获取，不会安装。</translation>
    </message>
    <message>
        <source>%1 could not be fetched, so the build goes on without it.</source>
        <translation>无法获取 %1，因此构建在没有它的情况下继续。</translation>
    </message>
    <message>
        <source>Install %1 into %2.</source>
        <translation>将 %1 安装到 %2。</translation>
    </message>
    <message>
        <source>Supply THCudaCheck and its like, which the headers that torch has kept of THC no longer bring.</source>
        <translation>补上 THCudaCheck 等，torch 保留下来的 THC 头文件已不再提供它们。</translation>
    </message>
    <message>
        <source>Leave out the argument debug_synchronous of CUB&apos;s algorithms, which CUDA 12 ignored and CUDA 13 has removed.</source>
        <translation>去掉 CUB 算法的参数 debug_synchronous。CUDA 12 会忽略它，而 CUDA 13 已将其删除。</translation>
    </message>
    <message>
        <source>Use the toolkit&apos;s CUB, which torch&apos;s headers bring, in place of the package&apos;s older copy that clashes with it.</source>
        <translation>改用 torch 的头文件所引入的工具包中的 CUB，而不用该包自带的、与之冲突的旧副本。</translation>
    </message>
</context>
<context>
    <name>EnvironmentCard</name>
    <message>
        <source>%1 needs a rebuild</source>
        <translation>%1 需要重新构建</translation>
    </message>
    <message>
        <source>%1 has no prebuilt ops</source>
        <translation>%1 没有预构建的算子</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>Needs %1</source>
        <translation>需要 %1</translation>
    </message>
    <message>
        <source>No compiled packages yet</source>
        <translation>还没有已编译的包</translation>
    </message>
    <message>
        <source>No torch yet</source>
        <translation>还没有 torch</translation>
    </message>
    <message>
        <source>Add packages</source>
        <translation>添加包</translation>
    </message>
    <message>
        <source>Set up the whole project</source>
        <translation>安装整个项目</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史记录</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Undo the last change…</source>
        <translation>撤销上一次更改…</translation>
    </message>
    <message>
        <source>Unpin %1…</source>
        <translation>取消固定 %1…</translation>
    </message>
    <message>
        <source>More for %1</source>
        <translation>%1 的更多操作</translation>
    </message>
    <message>
        <source>It has no environment yet. Opwright makes one with all that the project&apos;s files ask for.</source>
        <translation>它还没有环境。Opwright 会创建一个，并装入项目文件要求的全部内容。</translation>
    </message>
    <message>
        <source>Create an environment</source>
        <translation>创建环境</translation>
    </message>
    <message>
        <source>Opwright makes one with a torch that suits this machine. If there is no Python, it gets that too. No administrator is needed.</source>
        <translation>Opwright 会创建一个环境，并装入适合本机的 torch。如果没有 Python，也会一并获取。不需要管理员权限。</translation>
    </message>
    <message>
        <source>No environment with torch was found</source>
        <translation>没有找到带 torch 的环境</translation>
    </message>
</context>
<context>
    <name>Text</name>
    <message>
        <source>a whole number from 1</source>
        <translation>不小于 1 的整数</translation>
    </message>
    <message>
        <source>op names</source>
        <translation>算子名称</translation>
    </message>
    <message>
        <source>&apos;%1&apos; does not take --%2.</source>
        <translation>“%1”不接受 --%2。</translation>
    </message>
    <message>
        <source>--%1 needs a value.</source>
        <translation>--%1 需要一个值。</translation>
    </message>
    <message>
        <source>--allow needs --fix.</source>
        <translation>--allow 需要与 --fix 一起使用。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; needs --out.</source>
        <translation>“%1”需要 --out。</translation>
    </message>
    <message>
        <source>&apos;cache&apos; takes info or clear.</source>
        <translation>“cache”后面应为 info 或 clear。</translation>
    </message>
    <message>
        <source>&apos;ide&apos; takes install or remove, then pycharm or vscode.</source>
        <translation>“ide”后面应为 install 或 remove，然后是 pycharm 或 vscode。</translation>
    </message>
    <message>
        <source>&apos;diagnose&apos; needs a log file, or - for standard input.</source>
        <translation>“diagnose”需要一个日志文件，或用 - 表示标准输入。</translation>
    </message>
    <message>
        <source>--compare needs two reports.</source>
        <translation>--compare 需要两份报告。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; was not expected here.</source>
        <translation>此处不应出现“%1”。</translation>
    </message>
    <message>
        <source>No command was given.</source>
        <translation>没有给出命令。</translation>
    </message>
    <message>
        <source>List interpreters, torch builds, CUDA toolkits, compilers and GPUs</source>
        <translation>列出解释器、torch 版本、CUDA 工具包、编译器和 GPU</translation>
    </message>
    <message>
        <source>Say which ops can be built, and why not</source>
        <translation>说明哪些算子可以构建，不能的原因是什么</translation>
    </message>
    <message>
        <source>Build a wheel</source>
        <translation>构建 wheel</translation>
    </message>
    <message>
        <source>Build, install and run the ops</source>
        <translation>构建、安装并运行算子</translation>
    </message>
    <message>
        <source>Repeat the last install for today&apos;s torch, or finish an interrupted one</source>
        <translation>为当前的 torch 重复上一次安装，或完成被中断的安装</translation>
    </message>
    <message>
        <source>Undo the last install, or an interrupted one</source>
        <translation>撤销上一次安装或被中断的安装</translation>
    </message>
    <message>
        <source>Run the installed ops against plain torch</source>
        <translation>运行已安装的算子，并与纯 torch 对比</translation>
    </message>
    <message>
        <source>Explain any build or run-time log</source>
        <translation>分析任意构建日志或运行日志</translation>
    </message>
    <message>
        <source>Describe this setup, or compare two</source>
        <translation>描述这套配置，或比较两套配置</translation>
    </message>
    <message>
        <source>Add Opwright to pycharm or vscode, or remove it</source>
        <translation>把 Opwright 添加到 pycharm 或 vscode，或将其移除</translation>
    </message>
    <message>
        <source>Show or free the disk space that Opwright uses</source>
        <translation>显示或释放 Opwright 占用的磁盘空间</translation>
    </message>
    <message>
        <source>Examples:</source>
        <translation>示例：</translation>
    </message>
    <message>
        <source>The interpreter, or its environment&apos;s folder</source>
        <translation>解释器，或其环境的文件夹</translation>
    </message>
    <message>
        <source>Make a new environment with a suitable torch here</source>
        <translation>在此新建一个带有合适 torch 的环境</translation>
    </message>
    <message>
        <source>Your own source archive or checkout; it stays untouched</source>
        <translation>你自己的源码包或检出目录；它不会被改动</translation>
    </message>
    <message>
        <source>Install this wheel instead of building one</source>
        <translation>安装这个 wheel，而不是重新构建</translation>
    </message>
    <message>
        <source>What to build for</source>
        <translation>构建目标</translation>
    </message>
    <message>
        <source>The CUDA toolkit&apos;s folder</source>
        <translation>CUDA 工具包的文件夹</translation>
    </message>
    <message>
        <source>How many compilers run at once</source>
        <translation>同时运行多少个编译器</translation>
    </message>
    <message>
        <source>Opwright&apos;s own engine, or pip&apos;s</source>
        <translation>Opwright 自己的引擎，或 pip 的</translation>
    </message>
    <message>
        <source>native, or x86-64-v3 or x86-64-v4 for other machines</source>
        <translation>native；给其他机器用则选 x86-64-v3 或 x86-64-v4</translation>
    </message>
    <message>
        <source>A compiler launcher such as sccache, or none</source>
        <translation>编译器启动器（如 sccache），或 none</translation>
    </message>
    <message>
        <source>Keep debug information in the ops</source>
        <translation>在算子中保留调试信息</translation>
    </message>
    <message>
        <source>Also build and run a small extension with this toolchain</source>
        <translation>另外用这套工具链构建并运行一个小型扩展</translation>
    </message>
    <message>
        <source>The wheel&apos;s folder, or the report&apos;s .html, .md, .json or .zip</source>
        <translation>wheel 的文件夹，或报告的 .html、.md、.json 或 .zip 文件</translation>
    </message>
    <message>
        <source>Keep your home folder, names, tokens and passwords</source>
        <translation>保留你的主文件夹、名称、令牌和密码</translation>
    </message>
    <message>
        <source>Apply fixes to what is in the way, and go on</source>
        <translation>对遇到的问题应用修复，然后继续</translation>
    </message>
    <message>
        <source>Show what would be changed or written, and stop</source>
        <translation>显示将更改或写入的内容，然后停止</translation>
    </message>
    <message>
        <source>Accept the changes without being asked</source>
        <translation>直接接受更改，不再询问</translation>
    </message>
    <message>
        <source>Print the result as one JSON object</source>
        <translation>把结果输出为一个 JSON 对象</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not a command.</source>
        <translation>“%1”不是命令。</translation>
    </message>
    <message>
        <source>&apos;opwright COMMAND --help&apos; lists a command&apos;s options.</source>
        <translation>“opwright COMMAND --help”会列出某个命令的选项。</translation>
    </message>
    <message>
        <source>Freed %1.</source>
        <translation>已释放 %1。</translation>
    </message>
    <message>
        <source>Done.</source>
        <translation>完成。</translation>
    </message>
    <message>
        <source>%1, about %2 left</source>
        <translation>%1，大约还需 %2</translation>
    </message>
    <message>
        <source>Apply which fix? [a number, or Enter for none]</source>
        <translation>应用哪个修复？[输入编号，或按回车跳过]</translation>
    </message>
    <message>
        <source>Fix: %1</source>
        <translation>修复：%1</translation>
    </message>
    <message>
        <source>A number, a path, or &apos;new&apos; for a new environment</source>
        <translation>输入编号或路径，或输入 new 新建环境</translation>
    </message>
    <message>
        <source>Its folder</source>
        <translation>它的文件夹</translation>
    </message>
    <message>
        <source>GPU architectures</source>
        <translation>GPU 架构</translation>
    </message>
    <message>
        <source>Ops</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Nothing was built or changed.</source>
        <translation>没有构建或更改任何内容。</translation>
    </message>
    <message>
        <source>Go ahead? [y/N]</source>
        <translation>是否继续？[y/N]</translation>
    </message>
    <message>
        <source>none found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>follows from it, %1</source>
        <translation>由此引起，%1</translation>
    </message>
    <message>
        <source>architecture %1</source>
        <translation>架构 %1</translation>
    </message>
    <message>
        <source>driver %1</source>
        <translation>驱动 %1</translation>
    </message>
    <message>
        <source>This is WSL. Programs on Windows&apos; drives are not listed.</source>
        <translation>这是 WSL。Windows 驱动器上的程序没有列出。</translation>
    </message>
    <message>
        <source>This is a container. Only the GPUs that it was given are listed.</source>
        <translation>这是容器。只列出了分配给它的 GPU。</translation>
    </message>
    <message>
        <source>Python environments</source>
        <translation>Python 环境</translation>
    </message>
    <message>
        <source>CUDA toolkits</source>
        <translation>CUDA 工具包</translation>
    </message>
    <message>
        <source>Compilers</source>
        <translation>编译器</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>What will change</source>
        <translation>将要更改的内容</translation>
    </message>
    <message>
        <source>Wheel: %1</source>
        <translation>Wheel：%1</translation>
    </message>
    <message>
        <source>Log: %1</source>
        <translation>日志：%1</translation>
    </message>
    <message>
        <source>%1 holds %2. Objects, sources and wheels are limited to %3.</source>
        <translation>%1 占用 %2。目标文件、源码和 wheel 的上限为 %3。</translation>
    </message>
    <message>
        <source>Wrote %1. Read it before you share it.</source>
        <translation>已写入 %1。分享之前请先阅读。</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min %2 s</source>
        <translation>%1 分 %2 秒</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>%1, runs CUDA up to %2.x</source>
        <translation>%1，最高可运行 CUDA %2.x</translation>
    </message>
    <message>
        <source>Driver: %1. torch&apos;s CUDA: %2. Toolkit: %3. The toolkit compiles the ops and needs torch&apos;s major version; the driver runs them and must be new enough for it.</source>
        <translation>驱动：%1。torch 的 CUDA：%2。工具包：%3。工具包负责编译算子，主版本号须与 torch 一致；驱动负责运行算子，必须足够新。</translation>
    </message>
    <message>
        <source>It runs that install again, with the same choices. What was compiled is kept.</source>
        <translation>它会用相同的选择重新运行那次安装。已编译的内容会保留。</translation>
    </message>
    <message>
        <source>It puts back the files that the environment had before that install.</source>
        <translation>它会恢复环境在那次安装之前的文件。</translation>
    </message>
    <message>
        <source>Set up DeepSpeed</source>
        <translation>配置 DeepSpeed</translation>
    </message>
    <message>
        <source>Check DeepSpeed&apos;s ops</source>
        <translation>检查 DeepSpeed 的算子</translation>
    </message>
    <message>
        <source>Write a setup report</source>
        <translation>生成配置报告</translation>
    </message>
    <message>
        <source>Opwright&apos;s entries are there already.</source>
        <translation>Opwright 的条目已经存在。</translation>
    </message>
    <message>
        <source>Opwright has no entries there.</source>
        <translation>那里没有 Opwright 的条目。</translation>
    </message>
    <message>
        <source>Add these entries to %1:</source>
        <translation>把以下条目添加到 %1：</translation>
    </message>
    <message>
        <source>Remove Opwright&apos;s entries from %1.</source>
        <translation>从 %1 中移除 Opwright 的条目。</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>torch</source>
        <translation>torch</translation>
    </message>
    <message>
        <source>CPU level</source>
        <translation>CPU 级别</translation>
    </message>
    <message>
        <source>this machine&apos;s processor</source>
        <translation>本机的处理器</translation>
    </message>
    <message>
        <source>Engine</source>
        <translation>引擎</translation>
    </message>
    <message>
        <source>stock (pip wheel)</source>
        <translation>原版（pip wheel）</translation>
    </message>
    <message>
        <source>fast, %1 at a time</source>
        <translation>快速，同时运行 %1 个</translation>
    </message>
    <message>
        <source>Compiler launcher</source>
        <translation>编译器启动器</translation>
    </message>
    <message>
        <source>Debug information</source>
        <translation>调试信息</translation>
    </message>
    <message>
        <source>kept</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>about %1 min, and any downloads; less for what was compiled before</source>
        <translation>约 %1 分钟，另加下载时间；以前编译过的会更快</translation>
    </message>
    <message>
        <source>Disk</source>
        <translation>磁盘</translation>
    </message>
    <message>
        <source>about %1 in the environment, and up to %2 in the cache while it works</source>
        <translation>环境中约 %1，工作期间缓存中最多 %2</translation>
    </message>
    <message>
        <source>from your package index</source>
        <translation>来自你的软件包索引</translation>
    </message>
    <message>
        <source>Accelerator</source>
        <translation>加速器</translation>
    </message>
    <message>
        <source>CUDA toolkit</source>
        <translation>CUDA 工具包</translation>
    </message>
    <message>
        <source>Compiler</source>
        <translation>编译器</translation>
    </message>
    <message>
        <source>Remove %1.</source>
        <translation>移除 %1。</translation>
    </message>
    <message>
        <source>Put back %1.</source>
        <translation>恢复 %1。</translation>
    </message>
    <message>
        <source>Leave these as they are, because packages have been changed since: %1.</source>
        <translation>以下软件包保持不变，因为此后软件包有过更改：%1。</translation>
    </message>
    <message>
        <source>en</source>
        <comment>The language&apos;s tag in HTML</comment>
        <translation>zh-Hans</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核心数</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>驱动</translation>
    </message>
    <message>
        <source>torch&apos;s CUDA</source>
        <translation>torch 的 CUDA</translation>
    </message>
    <message>
        <source>What</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Op</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Proof of %1</source>
        <translation>%1 的验证</translation>
    </message>
    <message>
        <source>Package %1</source>
        <translation>软件包 %1</translation>
    </message>
    <message>
        <source>Made by Opwright %1 at %2.</source>
        <translation>由 Opwright %1 生成于 %2。</translation>
    </message>
    <message>
        <source>In the last build&apos;s log</source>
        <translation>上次构建的日志中</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>机器</translation>
    </message>
    <message>
        <source>Environment and toolchain</source>
        <translation>环境与工具链</translation>
    </message>
    <message>
        <source>To repeat this setup</source>
        <translation>重现这套配置</translation>
    </message>
    <message>
        <source>no torch</source>
        <translation>没有 torch</translation>
    </message>
    <message>
        <source>line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>The log is empty.</source>
        <translation>日志是空的。</translation>
    </message>
    <message>
        <source>The log shows no error.</source>
        <translation>日志中没有错误。</translation>
    </message>
    <message>
        <source>A small torch extension was built and loaded: %1.</source>
        <translation>已构建并加载一个小型 torch 扩展：%1。</translation>
    </message>
    <message>
        <source>The toolchain has no test result: %1.</source>
        <translation>工具链没有测试结果：%1。</translation>
    </message>
    <message>
        <source>The toolchain failed its test.</source>
        <translation>工具链没有通过测试。</translation>
    </message>
    <message>
        <source>The new ops could not be proven, so the environment was put back as it was.</source>
        <translation>新的算子未能通过验证，因此环境已恢复原状。</translation>
    </message>
    <message>
        <source>Not every op succeeded.</source>
        <translation>并非所有算子都成功了。</translation>
    </message>
    <message>
        <source>The job failed.</source>
        <translation>任务失败。</translation>
    </message>
    <message>
        <source>The wheel is ready.</source>
        <translation>wheel 已生成。</translation>
    </message>
    <message>
        <source>Every op ran and matched plain torch.</source>
        <translation>所有算子都已运行，结果与纯 torch 一致。</translation>
    </message>
    <message>
        <source>Prove the rest on the machine where you train.</source>
        <translation>在用于训练的机器上验证其余的算子。</translation>
    </message>
    <message>
        <source>After you change torch, build the same ops again.</source>
        <translation>更换 torch 之后，重新构建相同的算子。</translation>
    </message>
    <message>
        <source>To go back to what you had, undo this install.</source>
        <translation>要回到原来的状态，请撤销此次安装。</translation>
    </message>
    <message>
        <source>The wheel is ready, but without some of the ops.</source>
        <translation>wheel 已就绪，但缺少部分算子。</translation>
    </message>
    <message>
        <source>The C++ compiler, or portable for one that Opwright downloads</source>
        <translation>C++ 编译器；填 portable 则使用 Opwright 下载的编译器</translation>
    </message>
    <message>
        <source>If torch says that it has no libuv, have it do without.</source>
        <translation>如果 torch 提示没有 libuv，就让它不使用 libuv。</translation>
    </message>
    <message>
        <source>It changes packages in your environment, but not torch. Opwright cannot undo that.</source>
        <translation>它会更改你环境中的软件包，但不会更改 torch。Opwright 无法撤销。</translation>
    </message>
    <message>
        <source>It installs packages for the whole system, with administrator rights. Opwright cannot undo that.</source>
        <translation>它会以管理员权限为整个系统安装软件包。Opwright 无法撤销。</translation>
    </message>
    <message>
        <source>It deletes that file for good.</source>
        <translation>它会永久删除该文件。</translation>
    </message>
    <message>
        <source>A project: use its environment, its pins and its configuration</source>
        <translation>项目：使用它的环境、固定的版本和配置</translation>
    </message>
    <message>
        <source>The release to build, or latest, whatever is pinned or installed</source>
        <translation>要构建的版本；latest 表示不论固定或安装了什么都用最新版</translation>
    </message>
    <message>
        <source>GPUs or their architectures, such as H100, sm_80 or &quot;8.6;9.0&quot;</source>
        <translation>GPU 或其架构，例如 H100、sm_80 或 &quot;8.6;9.0&quot;</translation>
    </message>
    <message>
        <source>Have the project keep the wheel, also in a requirements.txt</source>
        <translation>让项目保留 wheel，也适用于 requirements.txt</translation>
    </message>
    <message>
        <source>Leave the project&apos;s files alone</source>
        <translation>不改动项目的文件</translation>
    </message>
    <message>
        <source>The log of the error that you are reporting</source>
        <translation>你要报告的错误的日志</translation>
    </message>
    <message>
        <source>Without --python or --project, it takes the activated environment, or else this folder&apos;s project.</source>
        <translation>未给出 --python 或 --project 时，使用已激活的环境，否则使用当前文件夹的项目。</translation>
    </message>
    <message>
        <source>Using %1.</source>
        <translation>使用 %1。</translation>
    </message>
    <message>
        <source>What to do next</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>This machine has no GPU. Where will the ops run?</source>
        <translation>本机没有 GPU。算子将在哪里运行？</translation>
    </message>
    <message>
        <source>[GPUs such as A100 or RTX4090, or Enter for the CPU]</source>
        <translation>[GPU 如 A100 或 RTX4090，直接回车表示 CPU]</translation>
    </message>
    <message>
        <source>[GPUs such as A100 or RTX4090, or cpu]</source>
        <translation>[GPU 如 A100 或 RTX4090，或 cpu]</translation>
    </message>
    <message>
        <source>Close the IDE first, or it may undo this.</source>
        <translation>请先关闭 IDE，否则它可能撤销此更改。</translation>
    </message>
    <message>
        <source>Train through %1&apos;s launcher. These ops now load without being compiled.</source>
        <translation>通过 %1 的启动器训练。这些算子现在无需编译即可加载。</translation>
    </message>
    <message>
        <source>Commit the wheel and the project&apos;s changed files, so that every clone gets these ops.</source>
        <translation>提交 wheel 和项目中改动的文件，让每个克隆都得到这些算子。</translation>
    </message>
    <message>
        <source>Trainers</source>
        <translation>训练框架</translation>
    </message>
    <message>
        <source>Interconnect</source>
        <translation>互连</translation>
    </message>
    <message>
        <source>Container image</source>
        <translation>容器镜像</translation>
    </message>
    <message>
        <source>%1 of %2 ops ran</source>
        <translation>%2 个算子中有 %1 个运行通过</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>处理器</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>The last error</source>
        <translation>最近的错误</translation>
    </message>
    <message>
        <source>Ops that do not apply here: %1</source>
        <translation>此处不适用的算子：%1</translation>
    </message>
    <message>
        <source>Configuration</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>Put back these files of the project: %1.</source>
        <translation>恢复项目的这些文件：%1。</translation>
    </message>
    <message>
        <source>Remove these files from the project: %1.</source>
        <translation>从项目中移除这些文件：%1。</translation>
    </message>
    <message>
        <source>Leave the environment as it is. The project&apos;s next sync brings it in line.</source>
        <translation>环境保持不变。项目下次同步时会使其一致。</translation>
    </message>
    <message>
        <source>Leave out the packages that an extension needs only to run</source>
        <translation>不安装扩展仅在运行时需要的软件包</translation>
    </message>
    <message>
        <source>Corrections to the package&apos;s build</source>
        <translation>对软件包构建的修正</translation>
    </message>
    <message>
        <source>%1 is not installed</source>
        <translation>未安装 %1</translation>
    </message>
    <message>
        <source>Installed %1</source>
        <translation>已安装的 %1</translation>
    </message>
    <message>
        <source>%1 to build</source>
        <translation>要构建的 %1</translation>
    </message>
    <message>
        <source>Package</source>
        <translation>软件包</translation>
    </message>
    <message>
        <source>Compiled against torch</source>
        <translation>基于 torch 编译的软件包</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>The package is installed, but the project will not keep it.</source>
        <translation>软件包已安装，但项目不会保留它。</translation>
    </message>
    <message>
        <source>The package is installed, but without some of the ops.</source>
        <translation>软件包已安装，但缺少部分算子。</translation>
    </message>
    <message>
        <source>No package here has code that was compiled against torch.</source>
        <translation>此处没有任何软件包含有基于 torch 编译的代码。</translation>
    </message>
    <message>
        <source>Every op loads, but %1 of %2 could not be proven here.</source>
        <translation>所有算子都能加载，但 %2 个中有 %1 个无法在此验证。</translation>
    </message>
    <message>
        <source>Print the script that completes commands in bash, zsh, fish or powershell</source>
        <translation>输出用于 bash、zsh、fish 或 powershell 的命令补全脚本</translation>
    </message>
    <message>
        <source>Op names, training, offload, inference or all</source>
        <translation>算子名称，或 training、offload、inference、all</translation>
    </message>
    <message>
        <source>Keep the installed ops, and build the chosen ones beside them</source>
        <translation>保留已安装的算子，并另外构建所选的算子</translation>
    </message>
    <message>
        <source>List errors and warnings as an IDE&apos;s problems, and take answers from its console</source>
        <translation>把错误和警告列为 IDE 的问题，并从其控制台读取回答</translation>
    </message>
    <message>
        <source>&apos;completion&apos; takes bash, zsh, fish or powershell.</source>
        <translation>“completion”接受 bash、zsh、fish 或 powershell。</translation>
    </message>
    <message>
        <source>My configuration</source>
        <translation>我的配置</translation>
    </message>
    <message>
        <source>Another package</source>
        <translation>其他软件包</translation>
    </message>
    <message>
        <source>A number, or the names of ops</source>
        <translation>编号或算子名称</translation>
    </message>
    <message>
        <source>Its file</source>
        <translation>配置文件</translation>
    </message>
    <message>
        <source>Its name, folder or git address</source>
        <translation>其名称、文件夹或 git 地址</translation>
    </message>
    <message>
        <source>&apos;opwright scan&apos; also lists those that have no torch or cannot be used.</source>
        <translation>“opwright scan”还会列出没有 torch 或无法使用的环境。</translation>
    </message>
    <message>
        <source>Run &apos;opwright rebuild&apos;.</source>
        <translation>请运行“opwright rebuild”。</translation>
    </message>
    <message>
        <source>Run &apos;opwright verify --all&apos;.</source>
        <translation>请运行“opwright verify --all”。</translation>
    </message>
    <message>
        <source>For GPUs elsewhere, name them with --arch.</source>
        <translation>如果 GPU 在别处，请用 --arch 指定。</translation>
    </message>
    <message>
        <source>--no-pin leaves the project alone.</source>
        <translation>--no-pin 可使项目保持不变。</translation>
    </message>
    <message>
        <source>&apos;opwright install --add&apos; keeps the installed ops.</source>
        <translation>“opwright install --add”会保留已安装的算子。</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Problem %1</source>
        <translation>问题 %1</translation>
    </message>
    <message>
        <source>State of %1</source>
        <translation>%1 的状态</translation>
    </message>
    <message>
        <source>Problems and notes</source>
        <translation>问题与提示</translation>
    </message>
    <message>
        <source>It installs torch, and the packages that torch needs, into your environment. It can be undone.</source>
        <translation>它会把 torch 及其所需的软件包装入你的环境。可以撤销。</translation>
    </message>
    <message>
        <source>It changes your environment&apos;s torch. Other packages that were compiled for the present one may stop working. It can be undone.</source>
        <translation>它会更换环境中的 torch。为现有 torch 编译的其他软件包可能无法再用。可以撤销。</translation>
    </message>
    <message>
        <source>It changes packages in your environment, but not torch, and none that another package could then not use. It can be undone.</source>
        <translation>它会更改环境中的软件包，但不动 torch，也不会使其他软件包无法使用。可以撤销。</translation>
    </message>
    <message>
        <source>The download is up to about %1.</source>
        <translation>下载量最多约 %1。</translation>
    </message>
    <message>
        <source>ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>needs a fix</source>
        <translation>需要修复</translation>
    </message>
    <message>
        <source>not available</source>
        <translation>不可用</translation>
    </message>
    <message>
        <source>installed</source>
        <translation>已安装</translation>
    </message>
    <message>
        <source>built</source>
        <translation>已构建</translation>
    </message>
    <message>
        <source>ran</source>
        <translation>已运行</translation>
    </message>
    <message>
        <source>loaded</source>
        <translation>已加载</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Set up</source>
        <translation>安装</translation>
    </message>
    <message>
        <source>Add ops</source>
        <translation>添加算子</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Rebuild</source>
        <translation>重新构建</translation>
    </message>
    <message>
        <source>this project</source>
        <translation>当前项目</translation>
    </message>
    <message>
        <source>activated</source>
        <translation>已激活</translation>
    </message>
    <message>
        <source>used before</source>
        <translation>曾经使用</translation>
    </message>
    <message>
        <source>An install is running, or was interrupted.</source>
        <translation>有一次安装正在进行，或曾被中断。</translation>
    </message>
    <message>
        <source>Another tool has removed the ops that were installed.</source>
        <translation>之前安装的算子已被其他工具移除。</translation>
    </message>
    <message>
        <source>The ops are stale: they were built for another torch or other hardware.</source>
        <translation>算子已过期：它们是为其他 torch 或其他硬件构建的。</translation>
    </message>
    <message>
        <source>These are stale, as they no longer suit its torch or the GPUs: %1.</source>
        <translation>这些已过期，不再适合其 torch 或 GPU：%1。</translation>
    </message>
    <message>
        <source>%1 with no prebuilt ops</source>
        <translation>%1，没有预构建的算子</translation>
    </message>
    <message>
        <source>%1 with %2</source>
        <translation>%1，含 %2</translation>
    </message>
    <message>
        <source>Needed for %1</source>
        <translation>用于 %1</translation>
    </message>
    <message>
        <source>%1 (%2): %3</source>
        <translation>%1（%2）：%3</translation>
    </message>
    <message>
        <source>Plain training needs only these ops, which are ready: %1.</source>
        <translation>普通训练只需要这些算子，它们已就绪：%1。</translation>
    </message>
    <message>
        <source>The job was stopped.</source>
        <translation>任务已停止。</translation>
    </message>
    <message>
        <source>There are no ops to run.</source>
        <translation>没有可运行的算子。</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 is left out, as it is not available here: %2</source>
        <translation>%1 在这里不可用，因此不会构建：%2</translation>
    </message>
    <message>
        <source>Corrections that the build needed</source>
        <translation>构建所需的修正</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>来自 %1</translation>
    </message>
    <message>
        <source>Take the pin&apos;s lines out of these files, and keep your later edits: %1.</source>
        <translation>从这些文件中删除用于固定的行，并保留你后来的修改：%1。</translation>
    </message>
    <message>
        <source>Leave %1, which has been written since. Afterwards, run: %2</source>
        <translation>保留后来写入过的 %1。之后请运行：%2</translation>
    </message>
    <message>
        <source>A package&apos;s name, folder or git address; give it once for each</source>
        <translation>包的名称、文件夹或 git 地址；每个包给出一次</translation>
    </message>
    <message>
        <source>A variable for the builds, or as PACKAGE:NAME=VALUE for one of them</source>
        <translation>用于各次构建的变量；写成 PACKAGE:NAME=VALUE 则只用于其中一个</translation>
    </message>
    <message>
        <source>Keep the ops and packages that pass if others fail; the status is then 1</source>
        <translation>其他算子或包失败时保留通过的部分；此时退出状态为 1</translation>
    </message>
    <message>
        <source>Wheel</source>
        <translation>Wheel 文件</translation>
    </message>
    <message>
        <source>Not every package succeeded, so the environment is as it was.</source>
        <translation>并非所有包都成功，因此环境保持原样。</translation>
    </message>
    <message>
        <source>Some of the packages failed, and the others were kept.</source>
        <translation>部分包失败，其余的已保留。</translation>
    </message>
    <message>
        <source>a release such as 2.11.0</source>
        <translation>形如 2.11.0 的版本</translation>
    </message>
    <message>
        <source>&apos;%1&apos; takes one --package.</source>
        <translation>“%1”只接受一个 --package。</translation>
    </message>
    <message>
        <source>&apos;run&apos; needs a command after --.</source>
        <translation>“run”需要在 -- 之后给出命令。</translation>
    </message>
    <message>
        <source>&apos;setup&apos; takes a folder or --project, and not both.</source>
        <translation>“setup”接受文件夹或 --project，不能两者都用。</translation>
    </message>
    <message>
        <source>The project cannot be set up yet.</source>
        <translation>项目还无法设置。</translation>
    </message>
    <message>
        <source>The project is set up, and there is nothing to do.</source>
        <translation>项目已设置好，无需任何操作。</translation>
    </message>
    <message>
        <source>Make a whole project run, or mend what has drifted</source>
        <translation>让整个项目运行起来，或修复已偏离的部分</translation>
    </message>
    <message>
        <source>Take a package&apos;s pinned wheels out of a project</source>
        <translation>从项目中移除某个软件包的固定 wheel</translation>
    </message>
    <message>
        <source>Run a command with the environment and a checked toolchain</source>
        <translation>使用该环境和经过检查的工具链运行命令</translation>
    </message>
    <message>
        <source>Print the variables that run would set</source>
        <translation>打印 run 会设置的变量</translation>
    </message>
    <message>
        <source>Every package with compiled code; for setup, also those that are not declared</source>
        <translation>所有含编译代码的软件包；对 setup 而言，也包括未声明的</translation>
    </message>
    <message>
        <source>Put the modules into the checkout, as pip install -e does</source>
        <translation>把模块放入源码目录，与 pip install -e 相同</translation>
    </message>
    <message>
        <source>A file that says what the project needs; give it once for each</source>
        <translation>说明项目所需内容的文件；每个文件指定一次</translation>
    </message>
    <message>
        <source>One of the project&apos;s extras</source>
        <translation>项目的某个 extra</translation>
    </message>
    <message>
        <source>One of the project&apos;s groups, or a pixi environment</source>
        <translation>项目的某个依赖组，或某个 pixi 环境</translation>
    </message>
    <message>
        <source>A release of torch in place of the project&apos;s own</source>
        <translation>用来代替项目自身要求的 torch 版本</translation>
    </message>
    <message>
        <source>Which do you mean? [numbers]</source>
        <translation>你想用哪个？[编号]</translation>
    </message>
    <message>
        <source>The project has extensions that it does not declare.</source>
        <translation>项目中有未声明的扩展。</translation>
    </message>
    <message>
        <source>Build which of them too? [numbers, a for all, or Enter for none]</source>
        <translation>还要构建其中哪些？[编号，a 表示全部，回车表示不构建]</translation>
    </message>
    <message>
        <source>The pin is removed.</source>
        <translation>固定项已移除。</translation>
    </message>
    <message>
        <source>Set up this project</source>
        <translation>设置此项目</translation>
    </message>
    <message>
        <source>The project has %1 in a part that is left out unless you name it. A sync without that removes it.</source>
        <translation>项目把 %1 放在一个不指定就会被略过的部分。不指定该部分的同步会移除它。</translation>
    </message>
    <message>
        <source>After you change torch, a version or a source, set it up again.</source>
        <translation>更改 torch、版本或源码后，请重新设置。</translation>
    </message>
    <message>
        <source>To go back to what you had, undo this setup.</source>
        <translation>要恢复原状，请撤销此次设置。</translation>
    </message>
    <message>
        <source>in place</source>
        <translation>已就位</translation>
    </message>
    <message>
        <source>stale</source>
        <translation>已过时</translation>
    </message>
    <message>
        <source>to build</source>
        <translation>待构建</translation>
    </message>
    <message>
        <source>to install</source>
        <translation>待安装</translation>
    </message>
    <message>
        <source>%1 is installed</source>
        <translation>已安装 %1</translation>
    </message>
    <message>
        <source>editable</source>
        <translation>可编辑</translation>
    </message>
    <message>
        <source>What the project needs</source>
        <translation>项目所需的内容</translation>
    </message>
    <message>
        <source>What the project needs, by %1</source>
        <translation>项目所需的内容，依据 %1</translation>
    </message>
    <message>
        <source>other packages: %1</source>
        <translation>其他软件包：%1</translation>
    </message>
    <message>
        <source>%1 to install</source>
        <translation>%1 个待安装</translation>
    </message>
    <message>
        <source>Run the project&apos;s code. Its script goes after python.</source>
        <translation>运行项目的代码。把脚本写在 python 之后。</translation>
    </message>
    <message>
        <source>These compile at run time, and their tools work: %1.</source>
        <translation>这些组件在运行时编译，其工具可用：%1。</translation>
    </message>
    <message>
        <source>The project&apos;s variables</source>
        <translation>项目的变量</translation>
    </message>
    <message>
        <source>Delete the environment %1, which the setup made, with all that is in it.</source>
        <translation>删除设置时创建的环境 %1 及其中的全部内容。</translation>
    </message>
    <message>
        <source>(The project asks for it in %1.)</source>
        <translation>（项目在 %1 中要求它。）</translation>
    </message>
    <message>
        <source>The setup has not finished.</source>
        <translation>设置尚未完成。</translation>
    </message>
    <message>
        <source>The setup has failed, and what Opwright had installed is undone.</source>
        <translation>设置失败，Opwright 已安装的内容已撤销。</translation>
    </message>
    <message>
        <source>The project is set up.</source>
        <translation>项目已设置好。</translation>
    </message>
    <message>
        <source>The project is set up. Every op loads, but %1 of %2 could not be proven here.</source>
        <translation>项目已设置好。所有算子都能加载，但 %2 个中有 %1 个无法在此验证。</translation>
    </message>
    <message>
        <source>Chosen ops of %1</source>
        <translation>%1 的已选算子</translation>
    </message>
    <message>
        <source>Not chosen</source>
        <translation>未选择</translation>
    </message>
    <message>
        <source>%1 more ops are not chosen (%2). --all-ops lists them.</source>
        <translation>另有 %1 个算子未选择（%2）。--all-ops 可列出它们。</translation>
    </message>
    <message>
        <source>Why these were chosen</source>
        <translation>这样选择的原因</translation>
    </message>
    <message>
        <source>Run &apos;opwright setup&apos;.</source>
        <translation>请运行“opwright setup”。</translation>
    </message>
    <message>
        <source>Go through the wizard&apos;s five steps in the terminal</source>
        <translation>在终端中完成向导的五个步骤</translation>
    </message>
    <message>
        <source>List past jobs with their results and logs</source>
        <translation>列出以往的任务及其结果和日志</translation>
    </message>
    <message>
        <source>List every op with its state, and not only the chosen ones</source>
        <translation>列出每个算子及其状态，而不只是已选的算子</translation>
    </message>
    <message>
        <source>Show what differs between two saved reports, named after it</source>
        <translation>显示随后指定的两份已保存报告之间的差异</translation>
    </message>
    <message>
        <source>Opwright compiles, installs and proves DeepSpeed&apos;s ops and other torch extensions.</source>
        <translation>Opwright 编译、安装并验证 DeepSpeed 的算子和其他 torch 扩展。</translation>
    </message>
    <message>
        <source>Nothing was changed.</source>
        <translation>未做任何更改。</translation>
    </message>
    <message>
        <source>The fixes stay, and nothing else was changed.</source>
        <translation>已应用的修复会保留，此外未做任何更改。</translation>
    </message>
    <message>
        <source>Its torch does not import.</source>
        <translation>它的 torch 无法导入。</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>No environment with torch was found.</source>
        <translation>未找到装有 torch 的环境。</translation>
    </message>
    <message>
        <source>Your environments</source>
        <translation>你的环境</translation>
    </message>
    <message>
        <source>None of its ops is available here.</source>
        <translation>它的算子在此处均不可用。</translation>
    </message>
    <message>
        <source>What %1 loads</source>
        <translation>%1 加载的算子</translation>
    </message>
    <message>
        <source>The same ops as before</source>
        <translation>与之前相同的算子</translation>
    </message>
    <message>
        <source>What was installed before is built again.</source>
        <translation>将重新构建之前安装的内容。</translation>
    </message>
    <message>
        <source>There is no terminal to ask in, so nothing was changed. With --yes, these answers are taken.</source>
        <translation>没有可供提问的终端，因此未做任何更改。加上 --yes 即采用这些回答。</translation>
    </message>
    <message>
        <source>To undo it:</source>
        <translation>如需撤销：</translation>
    </message>
    <message>
        <source>Opwright has not built or installed anything yet.</source>
        <translation>Opwright 还没有构建或安装过任何内容。</translation>
    </message>
    <message>
        <source>Jobs, the newest first</source>
        <translation>任务（最新的在前）</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Packages</source>
        <translation>软件包</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>构建</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Other ways</source>
        <translation>其他办法</translation>
    </message>
    <message>
        <source>Ways to fix it</source>
        <translation>修复办法</translation>
    </message>
    <message>
        <source>Errors that only follow from it</source>
        <translation>由它引起的后续错误</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>正在开始</translation>
    </message>
    <message>
        <source>The fix has not worked</source>
        <translation>修复没有成功</translation>
    </message>
    <message>
        <source>Install as administrator</source>
        <translation>以管理员身份安装</translation>
    </message>
    <message>
        <source>Apply the fixes</source>
        <translation>应用这些修复</translation>
    </message>
    <message>
        <source>This fix needs your consent</source>
        <translation>此修复需要你的同意</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%2 的 %1</translation>
    </message>
    <message>
        <source>Proofs</source>
        <translation>验证</translation>
    </message>
    <message>
        <source>The two setups do not differ</source>
        <translation>两套配置没有差异</translation>
    </message>
    <message>
        <source>The two setups differ in one thing</source>
        <translation>两套配置有一处差异</translation>
    </message>
    <message>
        <source>The two setups differ in %1 things</source>
        <translation>两套配置有 %1 处差异</translation>
    </message>
    <message>
        <source>Two setups compared</source>
        <translation>两套配置的比较</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 与 %2</translation>
    </message>
    <message>
        <source>Folders are not compared.</source>
        <translation>不比较文件夹。</translation>
    </message>
    <message>
        <source>All the data, by which two reports are compared</source>
        <translation>全部数据（比较两份报告时以此为准）</translation>
    </message>
    <message>
        <source>For a bug report, add</source>
        <translation>提交缺陷报告时请补充</translation>
    </message>
    <message>
        <source>The launcher that starts your run, such as %1 or torchrun; the number of machines and what connects them; and your container&apos;s image, if any.</source>
        <translation>你用来启动运行的启动器，例如 %1 或 torchrun；机器的数量及其互连方式；以及容器镜像（如有）。</translation>
    </message>
    <message>
        <source>%1 setup report</source>
        <translation>%1 配置报告</translation>
    </message>
    <message>
        <source>Setup report</source>
        <translation>配置报告</translation>
    </message>
    <message>
        <source>errors: %1, warnings: %2</source>
        <translation>错误：%1，警告：%2</translation>
    </message>
    <message>
        <source>%1 of %2 ops failed</source>
        <translation>%2 个算子中有 %1 个失败</translation>
    </message>
    <message>
        <source>No environment was checked</source>
        <translation>未检查任何环境</translation>
    </message>
    <message>
        <source>The ops are compiled, and have not been run</source>
        <translation>算子已编译，但尚未运行</translation>
    </message>
    <message>
        <source>Installed, but %1 of %2 ops could not be proven here</source>
        <translation>已安装，但 %2 个算子中有 %1 个无法在此验证</translation>
    </message>
    <message>
        <source>Installed, and every op ran and matched plain torch</source>
        <translation>已安装，每个算子都已运行且与纯 torch 的结果一致</translation>
    </message>
    <message>
        <source>The checks pass, but the last build failed</source>
        <translation>检查已通过，但上次构建失败了</translation>
    </message>
    <message>
        <source>Not installed yet, and ready to build</source>
        <translation>尚未安装，可以构建</translation>
    </message>
    <message>
        <source>Installed without compiled ops, and ready to build them</source>
        <translation>已安装但没有已编译的算子，可以构建它们</translation>
    </message>
    <message>
        <source>See the problems below</source>
        <translation>见下方的问题</translation>
    </message>
    <message>
        <source>Ops that are not chosen: %1</source>
        <translation>未选择的算子：%1</translation>
    </message>
    <message>
        <source>For GPU architecture %1</source>
        <translation>适用于 GPU 架构 %1</translation>
    </message>
    <message>
        <source>%1 (architecture %2)</source>
        <translation>%1（架构 %2）</translation>
    </message>
    <message>
        <source>Cluster launchers</source>
        <translation>集群启动器</translation>
    </message>
    <message>
        <source>%1 packages</source>
        <translation>%1 个软件包</translation>
    </message>
    <message>
        <source>The project is ready to be set up.</source>
        <translation>项目可以开始设置。</translation>
    </message>
    <message>
        <source>%1 cannot be built in %2 yet.</source>
        <translation>%1 还无法在 %2 中构建。</translation>
    </message>
    <message>
        <source>Only a part of %1 can be built in %2.</source>
        <translation>%1 只有一部分能在 %2 中构建。</translation>
    </message>
    <message>
        <source>The chosen ops are installed in %1, and ready to build again.</source>
        <translation>已选算子已安装在 %1 中，也可以重新构建。</translation>
    </message>
    <message>
        <source>%1 is ready to build in %2.</source>
        <translation>%1 可以在 %2 中构建。</translation>
    </message>
    <message>
        <source>%1 are ready to build in %2.</source>
        <translation>%1 可以在 %2 中构建。</translation>
    </message>
    <message>
        <source>the setup that made %1</source>
        <translation>创建 %1 的那次设置</translation>
    </message>
    <message>
        <source>the last changes to the project&apos;s files</source>
        <translation>对项目文件的上一次更改</translation>
    </message>
    <message>
        <source>the last change to %1</source>
        <translation>对 %1 的上一次更改</translation>
    </message>
    <message>
        <source>the fix that installed %1 in %2</source>
        <translation>在 %2 中安装 %1 的那次修复</translation>
    </message>
    <message>
        <source>the install of %1 in %2</source>
        <translation>在 %2 中对 %1 的安装</translation>
    </message>
    <message>
        <source>One thing is in the way</source>
        <translation>有一个问题需要解决</translation>
    </message>
    <message>
        <source>%1 things are in the way</source>
        <translation>有 %1 个问题需要解决</translation>
    </message>
    <message>
        <source>This undoes %1.</source>
        <translation>这将撤销%1。</translation>
    </message>
    <message>
        <source>Opwright has undone %1.</source>
        <translation>Opwright 已撤销%1。</translation>
    </message>
    <message>
        <source>It has put back what was there before: %1.</source>
        <translation>已恢复之前的内容：%1。</translation>
    </message>
    <message>
        <source>Setup of %1</source>
        <translation>设置 %1</translation>
    </message>
    <message>
        <source>Wheel of %1 for %2</source>
        <translation>为 %2 构建的 %1 wheel</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>Undone</source>
        <translation>已撤销</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Built</source>
        <translation>已构建</translation>
    </message>
    <message>
        <source>Installed</source>
        <translation>已安装</translation>
    </message>
    <message>
        <source>Installed, and %1 of %2 ops ran</source>
        <translation>已安装，%2 个算子中有 %1 个运行通过</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>Not needed</source>
        <translation>不需要</translation>
    </message>
    <message>
        <source>%1, to be downloaded</source>
        <translation>%1，待下载</translation>
    </message>
    <message>
        <source>%1, with its headers</source>
        <translation>%1，含头文件</translation>
    </message>
    <message>
        <source>%1, without its headers</source>
        <translation>%1，缺少头文件</translation>
    </message>
    <message>
        <source>In a new environment</source>
        <translation>在新环境中</translation>
    </message>
    <message>
        <source>Does not import</source>
        <translation>无法导入</translation>
    </message>
    <message>
        <source>Not installed</source>
        <translation>未安装</translation>
    </message>
    <message>
        <source>%1 for CUDA %2</source>
        <translation>%1，CUDA %2 版</translation>
    </message>
    <message>
        <source>%1 for ROCm</source>
        <translation>%1，ROCm 版</translation>
    </message>
    <message>
        <source>%1 for Intel&apos;s GPUs</source>
        <translation>%1，Intel GPU 版</translation>
    </message>
    <message>
        <source>%1 for the CPU</source>
        <translation>%1，CPU 版</translation>
    </message>
    <message>
        <source>To be installed</source>
        <translation>待安装</translation>
    </message>
    <message>
        <source>Elsewhere, architecture %1</source>
        <translation>在其他机器上，架构 %1</translation>
    </message>
    <message>
        <source>The ops are for the CPU</source>
        <translation>算子面向 CPU</translation>
    </message>
    <message>
        <source>%1, architecture %2</source>
        <translation>%1，架构 %2</translation>
    </message>
    <message>
        <source>The ops are for %1</source>
        <translation>算子面向 %1</translation>
    </message>
    <message>
        <source>None found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>%1, but torch needs %2</source>
        <translation>%1，但 torch 需要 %2</translation>
    </message>
    <message>
        <source>In Opwright&apos;s own folder</source>
        <translation>在 Opwright 自己的文件夹中</translation>
    </message>
    <message>
        <source>Not checked against torch</source>
        <translation>未对照 torch 检查</translation>
    </message>
    <message>
        <source>Needs %1</source>
        <translation>需要 %1</translation>
    </message>
    <message>
        <source>Needs %1 of %2 free</source>
        <translation>需要 %1，可用 %2</translation>
    </message>
    <message>
        <source>For the cache: %1</source>
        <translation>缓存：%1</translation>
    </message>
    <message>
        <source>Not all are in order</source>
        <translation>并非全部就绪</translation>
    </message>
    <message>
        <source>Lacking for %1 ops</source>
        <translation>%1 个算子缺少库</translation>
    </message>
    <message>
        <source>Lacking for %1</source>
        <translation>%1 缺少库</translation>
    </message>
    <message>
        <source>a new environment</source>
        <translation>新环境</translation>
    </message>
    <message>
        <source>%1 ops of %2</source>
        <translation>%2 的 %1 个算子</translation>
    </message>
    <message>
        <source>1 requirement</source>
        <translation>1 个依赖</translation>
    </message>
    <message>
        <source>%1 requirements</source>
        <translation>%1 个依赖</translation>
    </message>
    <message>
        <source>the new environment %1</source>
        <translation>新环境 %1</translation>
    </message>
    <message>
        <source>Installs %1 in %2</source>
        <translation>在 %2 中安装 %1</translation>
    </message>
    <message>
        <source>Creates %1</source>
        <translation>创建%1</translation>
    </message>
    <message>
        <source>Brings the project&apos;s files up to date</source>
        <translation>更新项目的文件</translation>
    </message>
    <message>
        <source>Makes a wheel of %1</source>
        <translation>为 %1 生成 wheel</translation>
    </message>
    <message>
        <source>Makes wheels of %1</source>
        <translation>为 %1 生成 wheel</translation>
    </message>
    <message>
        <source>%1, and installs %2 in %3 to build with</source>
        <translation>%1，并在 %3 中安装构建所需的 %2</translation>
    </message>
    <message>
        <source>Installs the wheel of %1 in %2</source>
        <translation>把 %1 的 wheel 安装到 %2</translation>
    </message>
    <message>
        <source>Installs the wheels of %1 in %2</source>
        <translation>把 %1 的 wheel 安装到 %2</translation>
    </message>
    <message>
        <source>Builds %1 of %2 and installs them all in %3</source>
        <translation>构建 %2 中的 %1 个，并全部安装到 %3</translation>
    </message>
    <message>
        <source>Builds %1 and installs it in %2</source>
        <translation>构建 %1 并安装到 %2</translation>
    </message>
    <message>
        <source>Builds %1 and installs them in %2</source>
        <translation>构建 %1 并安装到 %2</translation>
    </message>
    <message>
        <source>Not all of it can be undone.</source>
        <translation>其中有些更改无法撤销。</translation>
    </message>
    <message>
        <source>The install can be undone, and the environment then stays.</source>
        <translation>安装可以撤销，撤销后环境会保留。</translation>
    </message>
    <message>
        <source>It can be undone.</source>
        <translation>可以撤销。</translation>
    </message>
    <message>
        <source>The environment is not changed.</source>
        <translation>不会更改环境。</translation>
    </message>
    <message>
        <source>%1 is set up</source>
        <translation>%1 已设置好</translation>
    </message>
    <message>
        <source>The setup has not finished</source>
        <translation>设置尚未完成</translation>
    </message>
    <message>
        <source>The wheel of %1 is ready</source>
        <translation>%1 的 wheel 已生成</translation>
    </message>
    <message>
        <source>The wheels of %1 are ready</source>
        <translation>%1 的 wheel 已生成</translation>
    </message>
    <message>
        <source>%1 is ready in %2</source>
        <translation>%1 已在 %2 中就绪</translation>
    </message>
    <message>
        <source>%1 are ready in %2</source>
        <translation>%1 已在 %2 中就绪</translation>
    </message>
    <message>
        <source>%1 is installed in %2</source>
        <translation>%1 已安装到 %2</translation>
    </message>
    <message>
        <source>%1 are installed in %2</source>
        <translation>%1 已安装到 %2</translation>
    </message>
    <message>
        <source>The setup has failed</source>
        <translation>设置失败</translation>
    </message>
    <message>
        <source>The job has failed</source>
        <translation>任务失败</translation>
    </message>
    <message>
        <source>%1 did not compile</source>
        <translation>%1 编译失败</translation>
    </message>
    <message>
        <source>%1 failed the proof</source>
        <translation>%1 未通过验证</translation>
    </message>
    <message>
        <source>%1 could not be built</source>
        <translation>无法构建 %1</translation>
    </message>
    <message>
        <source>%1 could not be installed</source>
        <translation>无法安装 %1</translation>
    </message>
    <message>
        <source>Every op loads. %1 of %2 also ran and matched plain torch.</source>
        <translation>每个算子都能加载。%2 个中有 %1 个还运行通过，且与纯 torch 的结果一致。</translation>
    </message>
    <message>
        <source>The compiled code loads, but it could not be proven here.</source>
        <translation>编译出的代码能加载，但无法在此验证。</translation>
    </message>
    <message>
        <source>The other ops ran and matched plain torch.</source>
        <translation>其他算子都已运行，且与纯 torch 的结果一致。</translation>
    </message>
    <message>
        <source>The ops are compiled, and have not been run.</source>
        <translation>算子已编译，但尚未运行。</translation>
    </message>
    <message>
        <source>Nothing had to be compiled.</source>
        <translation>没有需要编译的内容。</translation>
    </message>
    <message>
        <source>There was nothing to do.</source>
        <translation>无需任何操作。</translation>
    </message>
    <message>
        <source>The environment could not be put back, and needs a repair.</source>
        <translation>环境未能恢复，需要修复。</translation>
    </message>
    <message>
        <source>The new environment %1 is kept.</source>
        <translation>新环境 %1 已保留。</translation>
    </message>
    <message>
        <source>The new environment was not finished.</source>
        <translation>新环境未创建完成。</translation>
    </message>
    <message>
        <source>Opwright&apos;s own changes are undone, but not those of the project&apos;s tool.</source>
        <translation>Opwright 自己的更改已撤销，但项目工具所做的更改没有撤销。</translation>
    </message>
    <message>
        <source>Your environment is as it was.</source>
        <translation>你的环境保持原样。</translation>
    </message>
    <message>
        <source>%1, and edits %2.</source>
        <translation>%1，并修改 %2。</translation>
    </message>
    <message>
        <source>The setup was stopped</source>
        <translation>设置已停止</translation>
    </message>
    <message>
        <source>The build was stopped</source>
        <translation>构建已停止</translation>
    </message>
    <message>
        <source>The install was stopped</source>
        <translation>安装已停止</translation>
    </message>
    <message>
        <source>Any files that were compiled are kept for the next try.</source>
        <translation>已编译的文件会保留，供下次使用。</translation>
    </message>
    <message>
        <source>These failed and were left out: %1.</source>
        <translation>以下各项失败，已被去掉：%1。</translation>
    </message>
    <message>
        <source>Architecture %1</source>
        <translation>架构 %1</translation>
    </message>
    <message>
        <source>%1 to %2 GB</source>
        <translation>%1 至 %2 GB</translation>
    </message>
    <message>
        <source>%1 GB each</source>
        <translation>每块 %1 GB</translation>
    </message>
    <message>
        <source>%1 GB</source>
        <translation>%1 GB</translation>
    </message>
    <message>
        <source>This torch cannot use it</source>
        <translation>此 torch 无法使用它</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>nvidia-smi fails</source>
        <translation>nvidia-smi 运行失败</translation>
    </message>
    <message>
        <source>Only a GPU needs one</source>
        <translation>只有 GPU 才需要</translation>
    </message>
    <message>
        <source>Too old for CUDA %1</source>
        <translation>对 CUDA %1 来说太旧</translation>
    </message>
    <message>
        <source>Up to CUDA %1</source>
        <translation>最高支持 CUDA %1</translation>
    </message>
    <message>
        <source>torch needs %1</source>
        <translation>torch 需要 %1</translation>
    </message>
    <message>
        <source>Only GPU ops need one</source>
        <translation>只有 GPU 算子才需要</translation>
    </message>
    <message>
        <source>Opwright can fetch one</source>
        <translation>Opwright 可以下载一个</translation>
    </message>
    <message>
        <source>Suits this torch</source>
        <translation>与此 torch 相符</translation>
    </message>
    <message>
        <source>And %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>It needs Visual Studio</source>
        <translation>需要 Visual Studio</translation>
    </message>
    <message>
        <source>Too old for this torch</source>
        <translation>对此 torch 来说太旧</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Libraries</source>
        <translation>库</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>已隐藏</translation>
    </message>
    <message>
        <source>By CUDA_VISIBLE_DEVICES</source>
        <translation>由 CUDA_VISIBLE_DEVICES 隐藏</translation>
    </message>
    <message>
        <source>Only torch can tell</source>
        <translation>只有 torch 能确定</translation>
    </message>
    <message>
        <source>Ops can run on the CPU</source>
        <translation>算子可以在 CPU 上运行</translation>
    </message>
    <message>
        <source>It may build for others</source>
        <translation>可以为其他机器构建</translation>
    </message>
    <message>
        <source>Import %1 after torch, as usual. Nothing more is compiled.</source>
        <translation>像平常一样在 torch 之后导入 %1。不会再编译任何内容。</translation>
    </message>
    <message>
        <source>Only without a GPU</source>
        <translation>仅限无 GPU 时</translation>
    </message>
    <message>
        <source>Needs a GPU</source>
        <translation>需要 GPU</translation>
    </message>
    <message>
        <source>Not in this release</source>
        <translation>此版本中没有</translation>
    </message>
    <message>
        <source>Only on Linux</source>
        <translation>仅限 Linux</translation>
    </message>
    <message>
        <source>Needs torch for CUDA</source>
        <translation>需要 CUDA 版的 torch</translation>
    </message>
    <message>
        <source>Needs Python&apos;s headers</source>
        <translation>需要 Python 头文件</translation>
    </message>
    <message>
        <source>Needs a CUDA library</source>
        <translation>需要一个 CUDA 库</translation>
    </message>
    <message>
        <source>Needs a newer GPU</source>
        <translation>需要较新的 GPU</translation>
    </message>
    <message>
        <source>Not for this GPU</source>
        <translation>不适用于此 GPU</translation>
    </message>
    <message>
        <source>Needs a GPU named</source>
        <translation>需要指定 GPU</translation>
    </message>
    <message>
        <source>Needs a compiler</source>
        <translation>需要编译器</translation>
    </message>
    <message>
        <source>Needs another processor</source>
        <translation>需要其他处理器</translation>
    </message>
    <message>
        <source>Needs the environment fixed</source>
        <translation>需要修复环境</translation>
    </message>
    <message>
        <source>Needs a working torch</source>
        <translation>需要可用的 torch</translation>
    </message>
    <message>
        <source>Needs another driver</source>
        <translation>需要其他驱动</translation>
    </message>
    <message>
        <source>Needs another toolkit</source>
        <translation>需要其他工具包</translation>
    </message>
    <message>
        <source>Needs another compiler</source>
        <translation>需要其他编译器</translation>
    </message>
    <message>
        <source>Needs a library</source>
        <translation>需要一个库</translation>
    </message>
    <message>
        <source>Needs more room</source>
        <translation>需要更多空间</translation>
    </message>
    <message>
        <source>Needs the project fixed</source>
        <translation>需要修复项目</translation>
    </message>
    <message>
        <source>Needs a fix</source>
        <translation>需要修复</translation>
    </message>
    <message>
        <source>The wheel fits</source>
        <translation>wheel 适用</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>the earlier build of %1</source>
        <translation>%1 的上一次构建</translation>
    </message>
    <message>
        <source>It goes into Opwright&apos;s own folder, and your environment is not changed.</source>
        <translation>它会放入 Opwright 自己的文件夹，不会更改你的环境。</translation>
    </message>
    <message>
        <source>Log line %1</source>
        <translation>日志第 %1 行</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>After you change torch, the Environment page offers to rebuild the same ops.</source>
        <translation>更换 torch 后，“环境”页会提示重新构建同样的算子。</translation>
    </message>
    <message>
        <source>all to install</source>
        <translation>全部待安装</translation>
    </message>
    <message>
        <source>up to %1 in the cache while it works</source>
        <translation>工作期间在缓存中最多占用 %1</translation>
    </message>
    <message>
        <source>Also look for a wheel in this folder, page or index</source>
        <translation>也在这个文件夹、页面或索引中查找 wheel</translation>
    </message>
    <message>
        <source>Build, even where a published wheel fits</source>
        <translation>即使有合适的已发布 wheel 也进行构建</translation>
    </message>
    <message>
        <source>Let --fix --yes also use: system, torch, drop, break, publisher</source>
        <translation>允许 --fix --yes 还使用：system、torch、drop、break、publisher</translation>
    </message>
    <message>
        <source>The torch of %1 does not import. Choose it again to repair it, or choose another environment.</source>
        <translation>%1 的 torch 无法导入。再次选择它即可修复，也可以选择其他环境。</translation>
    </message>
    <message>
        <source>A wheel or a build</source>
        <translation>使用 wheel 还是构建</translation>
    </message>
    <message>
        <source>What was passed over</source>
        <translation>被跳过的方案</translation>
    </message>
    <message>
        <source>%1 cannot be installed in %2 yet.</source>
        <translation>%1 还不能安装到 %2。</translation>
    </message>
    <message>
        <source>Nothing has to be built: %1 has %2 already.</source>
        <translation>无需构建：%1 已经有 %2。</translation>
    </message>
    <message>
        <source>Nothing has to be built: %1 can be installed in %2 from a wheel.</source>
        <translation>无需构建：可以用 wheel 把 %1 安装到 %2。</translation>
    </message>
    <message>
        <source>Keeps and proves %1 in %2</source>
        <translation>保留并验证 %2 中的 %1</translation>
    </message>
    <message>
        <source>Commit the project&apos;s changed files, so that every clone gets the same wheel.</source>
        <translation>请提交项目中改动的文件，这样每个克隆都能得到同一个 wheel。</translation>
    </message>
    <message>
        <source>In the wheel</source>
        <translation>在 wheel 中</translation>
    </message>
    <message>
        <source>They are not the package&apos;s makers, and their wheel&apos;s code would run with your rights. You see whose wheel fits before it is downloaded.</source>
        <translation>它们不是该软件包的作者，其 wheel 的代码会以你的权限运行。下载之前，你会看到是谁的 wheel 合适。</translation>
    </message>
    <message>
        <source>It saves about %1 min of building.</source>
        <translation>可节省约 %1 分钟的构建时间。</translation>
    </message>
    <message>
        <source>%1 is installed and suits this torch, so it is kept and only proven again.</source>
        <translation>%1 已安装且适合这个 torch，因此保留它，只重新验证。</translation>
    </message>
    <message>
        <source>%1 is built from its source.</source>
        <translation>%1 将从源码构建。</translation>
    </message>
    <message>
        <source>%1 comes as a wheel from %2.</source>
        <translation>%1 使用来自%2的 wheel。</translation>
    </message>
    <message>
        <source>%1 comes as a wheel of %2 from %3.</source>
        <translation>%1 使用来自%3的 wheel，大小为 %2。</translation>
    </message>
    <message>
        <source>The installed package cannot be kept.</source>
        <translation>无法保留已安装的软件包。</translation>
    </message>
    <message>
        <source>%1 was passed over.</source>
        <translation>已跳过 %1。</translation>
    </message>
    <message>
        <source>No place that may have a wheel could be reached: %1.</source>
        <translation>可能有 wheel 的位置都无法连接：%1。</translation>
    </message>
    <message>
        <source>Pinned wheel</source>
        <translation>已固定的 wheel</translation>
    </message>
    <message>
        <source>Your own wheel</source>
        <translation>你自己的 wheel</translation>
    </message>
    <message>
        <source>Your index&apos;s wheel</source>
        <translation>你的索引中的 wheel</translation>
    </message>
    <message>
        <source>Makers&apos; wheel</source>
        <translation>作者的 wheel</translation>
    </message>
    <message>
        <source>Wheel from %1</source>
        <translation>来自 %1 的 wheel</translation>
    </message>
    <message>
        <source>No wheel fits</source>
        <translation>没有合适的 wheel</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Slurm</source>
        <translation>Slurm</translation>
    </message>
    <message>
        <source>fast, about %1 at a time</source>
        <translation>快速，同时运行约 %1 个</translation>
    </message>
    <message>
        <source>fast, %1 at a time, and up to %2 as memory allows</source>
        <translation>快速，同时运行 %1 个，内存允许时最多 %2 个</translation>
    </message>
    <message>
        <source>job %1 compiles on %2</source>
        <translation>作业 %1 在 %2 上编译</translation>
    </message>
    <message>
        <source>job %1 compiles on %2, unless the build is short</source>
        <translation>作业 %1 在 %2 上编译，除非构建很短</translation>
    </message>
    <message>
        <source>--add with --package needs --ops or --config.</source>
        <translation>--add 与 --package 一起使用时需要 --ops 或 --config。</translation>
    </message>
    <message>
        <source>Choose the ops that this training file or model needs</source>
        <translation>选择这个训练配置文件或模型需要的算子</translation>
    </message>
    <message>
        <source>The corrections as a patch: %1</source>
        <translation>修正的补丁：%1</translation>
    </message>
</context>
<context>
    <name>opwright::gui::BuildPage</name>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>about %1 left</source>
        <translation>大约还需 %1</translation>
    </message>
    <message>
        <source>%1 of %2 files</source>
        <translation>%1/%2 个文件</translation>
    </message>
    <message>
        <source>Live log</source>
        <translation>实时日志</translation>
    </message>
    <message>
        <source>The job has ended</source>
        <translation>任务已结束</translation>
    </message>
    <message>
        <source>It took %1.</source>
        <translation>用时 %1。</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
    <message>
        <source>Opwright is putting the environment back as it was.</source>
        <translation>Opwright 正在把环境恢复原状。</translation>
    </message>
    <message>
        <source>Building · about %1 left</source>
        <translation>正在构建 · 约剩 %1</translation>
    </message>
    <message>
        <source>%1 so far. You can stop at any time, and what has been compiled is kept.</source>
        <translation>已用 %1。你可以随时停止，已编译的内容会保留。</translation>
    </message>
    <message>
        <source>Show the &amp;result</source>
        <translation>查看结果(&amp;R)</translation>
    </message>
    <message>
        <source>It is being stopped</source>
        <translation>正在停止</translation>
    </message>
    <message>
        <source>Prepare</source>
        <translation>准备</translation>
    </message>
    <message>
        <source>Install and test</source>
        <translation>安装并测试</translation>
    </message>
    <message>
        <source>Write the wheel</source>
        <translation>写出 wheel</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Ran, and matches plain torch</source>
        <translation>已运行，与纯 torch 一致</translation>
    </message>
    <message>
        <source>Loads</source>
        <translation>可以加载</translation>
    </message>
    <message>
        <source>From the cache</source>
        <translation>来自缓存</translation>
    </message>
    <message>
        <source>Built</source>
        <translation>已构建</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Installing</source>
        <translation>正在安装</translation>
    </message>
    <message>
        <source>%1 so far. You can stop at any time, and what has been downloaded is kept.</source>
        <translation>已用时 %1。你可以随时停止，已下载的内容会保留。</translation>
    </message>
</context>
<context>
    <name>opwright::gui::Button</name>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
</context>
<context>
    <name>opwright::gui::Catalogue</name>
    <message>
        <source>Build · %1</source>
        <translation>构建 · %1</translation>
    </message>
    <message>
        <source>Locked in %1</source>
        <translation>已在 %1 中锁定</translation>
    </message>
    <message>
        <source>Another package requires it</source>
        <translation>另一个包需要它</translation>
    </message>
    <message>
        <source>Named in %1</source>
        <translation>见 %1</translation>
    </message>
    <message>
        <source>From your package index</source>
        <translation>来自你的软件包索引</translation>
    </message>
    <message>
        <source>The wheel fits</source>
        <translation>wheel 适用</translation>
    </message>
    <message>
        <source>Needs a torch for CUDA</source>
        <translation>需要 CUDA 版的 torch</translation>
    </message>
    <message>
        <source>Only for GPUs</source>
        <translation>仅适用于 GPU</translation>
    </message>
    <message>
        <source>Installed</source>
        <translation>已安装</translation>
    </message>
    <message>
        <source>All that %1 needs</source>
        <translation>%1 需要的全部内容</translation>
    </message>
    <message>
        <source>As its files declare</source>
        <translation>以项目文件的声明为准</translation>
    </message>
    <message>
        <source>%1 to install</source>
        <translation>%1 个待安装</translation>
    </message>
    <message>
        <source>No file declares it</source>
        <translation>没有文件声明它</translation>
    </message>
    <message>
        <source>The ops of %1 that it loads</source>
        <translation>它加载的 %1 算子</translation>
    </message>
    <message>
        <source>Single ops…</source>
        <translation>单个算子…</translation>
    </message>
    <message>
        <source>Choose from the whole list</source>
        <translation>从完整列表中选择</translation>
    </message>
    <message>
        <source>Opens the table</source>
        <translation>打开算子表</translation>
    </message>
</context>
<context>
    <name>opwright::gui::ChangesView</name>
    <message>
        <source>What will change</source>
        <translation>将要更改的内容</translation>
    </message>
    <message>
        <source>Have the &amp;project keep the wheel</source>
        <translation>让项目保留该 wheel(&amp;P)</translation>
    </message>
    <message>
        <source>Only make a &amp;wheel</source>
        <translation>只生成 wheel(&amp;W)</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>First: %1.</source>
        <translation>首先：%1。</translation>
    </message>
    <message>
        <source>What it will take</source>
        <translation>预计所需</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Why these</source>
        <translation>选择理由</translation>
    </message>
    <message>
        <source>Corrections to the package&apos;s build</source>
        <translation>对软件包构建的修正</translation>
    </message>
    <message>
        <source>Good to know</source>
        <translation>须知</translation>
    </message>
    <message>
        <source>The same as a command</source>
        <translation>等效的命令</translation>
    </message>
</context>
<context>
    <name>opwright::gui::CheckList</name>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Fixed</source>
        <translation>已修复</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Change: %1</source>
        <translation>更改：%1</translation>
    </message>
    <message>
        <source>It will run on this machine&apos;s CPU</source>
        <translation>将在本机的 CPU 上运行</translation>
    </message>
    <message>
        <source>Where will it run?</source>
        <translation>它将在哪里运行？</translation>
    </message>
    <message>
        <source>It will run elsewhere, on %1</source>
        <translation>将在别处的 %1 上运行</translation>
    </message>
    <message>
        <source>In order</source>
        <translation>正常</translation>
    </message>
</context>
<context>
    <name>opwright::gui::CheckPage</name>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Try a small build</source>
        <translation>试做一次小型构建</translation>
    </message>
    <message>
        <source>&amp;Options…</source>
        <translation>选项(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Report…</source>
        <translation>报告(&amp;R)…</translation>
    </message>
    <message>
        <source>Fixing…</source>
        <translation>正在修复…</translation>
    </message>
    <message>
        <source>Each row turns green once its fix has worked.</source>
        <translation>修复成功后，相应的行会变为绿色。</translation>
    </message>
    <message>
        <source>A fix is being applied</source>
        <translation>正在应用修复</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Opwright tries the real tools, so that &quot;ready&quot; is true.</source>
        <translation>Opwright 会实际试用各个工具，确保“就绪”属实。</translation>
    </message>
    <message>
        <source>Checking</source>
        <translation>正在检查</translation>
    </message>
    <message>
        <source>It could not be checked</source>
        <translation>无法完成检查</translation>
    </message>
    <message>
        <source>Change the packages or the options, or mend the cause and check again.</source>
        <translation>请更改包或选项，或者排除原因后重新检查。</translation>
    </message>
    <message>
        <source>The check has to pass first</source>
        <translation>需要先通过检查</translation>
    </message>
    <message>
        <source>&amp;Make the wheel</source>
        <translation>生成 wheel(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Install</source>
        <translation>安装(&amp;I)</translation>
    </message>
    <message>
        <source>%1 to download</source>
        <translation>需下载 %1</translation>
    </message>
    <message>
        <source>About %1, and the downloads</source>
        <translation>约 %1，另加下载时间</translation>
    </message>
    <message>
        <source>About %1, and %2 to download</source>
        <translation>约 %1，需下载 %2</translation>
    </message>
    <message>
        <source>About %1</source>
        <translation>约 %1</translation>
    </message>
    <message>
        <source>Nothing has been changed yet.</source>
        <translation>目前还没有做任何更改。</translation>
    </message>
    <message>
        <source>Only the fixes have been applied so far.</source>
        <translation>目前只应用了修复。</translation>
    </message>
    <message>
        <source>All is in place</source>
        <translation>一切都已就位</translation>
    </message>
    <message>
        <source>The environment has all that the project needs.</source>
        <translation>环境中已有项目需要的全部内容。</translation>
    </message>
    <message>
        <source>&amp;Done</source>
        <translation>完成(&amp;D)</translation>
    </message>
    <message>
        <source>Everything is ready</source>
        <translation>一切就绪</translation>
    </message>
    <message>
        <source>No op is chosen</source>
        <translation>没有选择算子</translation>
    </message>
    <message>
        <source>Tick the ops to build in the table.</source>
        <translation>请在表中勾选要构建的算子。</translation>
    </message>
    <message>
        <source>Tick at least one op</source>
        <translation>请至少勾选一个算子</translation>
    </message>
    <message>
        <source>Each red row says what to do.</source>
        <translation>每个红色的行都说明了该怎么做。</translation>
    </message>
    <message>
        <source>Opwright can fix it without an administrator.</source>
        <translation>Opwright 可以修复它，不需要管理员权限。</translation>
    </message>
    <message>
        <source>Opwright can fix them without an administrator.</source>
        <translation>Opwright 可以修复它们，不需要管理员权限。</translation>
    </message>
    <message>
        <source>The red rows have to be mended first</source>
        <translation>需要先解决红色行中的问题</translation>
    </message>
    <message>
        <source>Fix or untick %1</source>
        <translation>请修复或取消勾选 %1</translation>
    </message>
    <message>
        <source>&amp;Fix and install</source>
        <translation>修复并安装(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Fix and build</source>
        <translation>修复并构建(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Fix it</source>
        <translation>修复(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Fix %1 problems</source>
        <translation>修复 %1 个问题(&amp;F)</translation>
    </message>
</context>
<context>
    <name>opwright::gui::Dialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>opwright::gui::EnvironmentPage</name>
    <message>
        <source>Where should it go?</source>
        <translation>要装到哪里？</translation>
    </message>
    <message>
        <source>Opwright builds DeepSpeed and other torch extensions for this machine, and tests that they work.</source>
        <translation>Opwright 为本机构建 DeepSpeed 和其他 torch 扩展，并测试它们能否正常工作。</translation>
    </message>
    <message>
        <source>Use another Python</source>
        <translation>使用其他 Python</translation>
    </message>
    <message>
        <source>Your environments</source>
        <translation>你的环境</translation>
    </message>
    <message>
        <source>&amp;Open a project…</source>
        <translation>打开项目(&amp;O)…</translation>
    </message>
    <message>
        <source>The project&apos;s folder</source>
        <translation>项目的文件夹</translation>
    </message>
    <message>
        <source>&amp;New environment…</source>
        <translation>新建环境(&amp;N)…</translation>
    </message>
    <message>
        <source>Use it</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Type a path, or browse for one.</source>
        <translation>请输入路径，或浏览选择。</translation>
    </message>
    <message>
        <source>There is no file or folder at %1.</source>
        <translation>%1 处没有文件或文件夹。</translation>
    </message>
    <message>
        <source>%1 is not a Python interpreter.</source>
        <translation>%1 不是 Python 解释器。</translation>
    </message>
    <message>
        <source>Undoing…</source>
        <translation>正在撤销…</translation>
    </message>
    <message>
        <source>Or drop a folder, a log or a wheel anywhere</source>
        <translation>也可以把文件夹、日志或 wheel 拖到任意位置</translation>
    </message>
    <message>
        <source>Looking…</source>
        <translation>正在查找…</translation>
    </message>
    <message>
        <source>Looking for environments…</source>
        <translation>正在查找环境…</translation>
    </message>
    <message>
        <source>Hide those without a working torch</source>
        <translation>隐藏没有可用 torch 的环境</translation>
    </message>
    <message>
        <source>Show %1 more without a working torch</source>
        <translation>显示另外 %1 个没有可用 torch 的环境</translation>
    </message>
    <message>
        <source>An interpreter, an environment or a project</source>
        <translation>解释器、环境或项目</translation>
    </message>
</context>
<context>
    <name>opwright::gui::ExplainDialog</name>
    <message>
        <source>Explain a log</source>
        <translation>分析日志</translation>
    </message>
    <message>
        <source>Paste the output of pip, a compiler or a run here, or drop a log file.</source>
        <translation>把 pip、编译器或某次运行的输出粘贴到这里，或拖入日志文件。</translation>
    </message>
    <message>
        <source>&amp;Open a file…</source>
        <translation>打开文件(&amp;O)…</translation>
    </message>
    <message>
        <source>Explaining %1. Paste here to explain something else.</source>
        <translation>正在分析 %1。要分析其他内容，请粘贴到这里。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>The pasted text</source>
        <translation>粘贴的文本</translation>
    </message>
    <message>
        <source>The log to explain</source>
        <translation>要分析的日志</translation>
    </message>
    <message>
        <source>It is from the &amp;environment %1, so fixes can be applied</source>
        <translation>它来自环境 %1，因此可以应用修复(&amp;E)</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>opwright::gui::Fixer</name>
    <message>
        <source>Stopping</source>
        <translation>正在停止</translation>
    </message>
</context>
<context>
    <name>opwright::gui::Flow</name>
    <message>
        <source>Now choose the environment for %1.</source>
        <translation>现在请为 %1 选择环境。</translation>
    </message>
    <message>
        <source>Empty Opwright&apos;s cache?</source>
        <translation>清空 Opwright 的缓存？</translation>
    </message>
    <message>
        <source>What it has compiled and downloaded will be made again when it is needed. Your environments are not changed.</source>
        <translation>已编译和已下载的内容会在需要时重新生成。你的环境不会改变。</translation>
    </message>
    <message>
        <source>Empty it</source>
        <translation>清空</translation>
    </message>
    <message>
        <source>The project&apos;s folder</source>
        <translation>项目的文件夹</translation>
    </message>
    <message>
        <source>Add Opwright to %1?</source>
        <translation>把 Opwright 添加到 %1？</translation>
    </message>
    <message>
        <source>Remove Opwright from %1?</source>
        <translation>从 %1 中移除 Opwright？</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>%1 now has Opwright&apos;s entries.</source>
        <translation>%1 中现在有 Opwright 的条目。</translation>
    </message>
    <message>
        <source>%1 no longer has Opwright&apos;s entries.</source>
        <translation>%1 中已没有 Opwright 的条目。</translation>
    </message>
    <message>
        <source>What will change is no longer quite what you agreed to, so please look at it again.</source>
        <translation>将要进行的更改与你同意过的不完全相同，请再看一遍。</translation>
    </message>
</context>
<context>
    <name>opwright::gui::HelpPage</name>
    <message>
        <source>Help</source>
        <translation>帮助</translation>
    </message>
    <message>
        <source>Choose an environment, tick what you need, and press Install. Nothing changes before you have seen it on the Check page.</source>
        <translation>选择环境，勾选所需内容，然后按“安装”。任何更改都会先在“检查”页上显示。</translation>
    </message>
    <message>
        <source>Something has failed elsewhere</source>
        <translation>在别处遇到了失败</translation>
    </message>
    <message>
        <source>Paste the output of pip, a compiler or a run, and get its cause and its fix.</source>
        <translation>粘贴 pip、编译器或某次运行的输出，即可得到原因和修复办法。</translation>
    </message>
    <message>
        <source>Explain a log…</source>
        <translation>解释日志…</translation>
    </message>
    <message>
        <source>You want to ask someone</source>
        <translation>想向别人求助</translation>
    </message>
    <message>
        <source>The setup report has what they will ask for, without your names and tokens.</source>
        <translation>配置报告包含对方会问到的信息，不含你的名称和令牌。</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>The manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>It has guides, and every message with its fix.</source>
        <translation>其中有各种指南，以及每条消息的修复办法。</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Presses the blue button, unless another has the focus</source>
        <translation>按下蓝色按钮，除非焦点在其他按钮上</translation>
    </message>
    <message>
        <source>Move the focus, and Space ticks or presses what has it</source>
        <translation>移动焦点；空格键勾选或按下焦点所在的控件</translation>
    </message>
    <message>
        <source>Go to a step</source>
        <translation>转到某个步骤</translation>
    </message>
    <message>
        <source>Searches the packages, the ops or the log</source>
        <translation>搜索包、算子或日志</translation>
    </message>
    <message>
        <source>Empties a search or closes a dialog</source>
        <translation>清空搜索框或关闭对话框</translation>
    </message>
    <message>
        <source>Opwright&apos;s licence</source>
        <translation>Opwright 的许可证</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>About</source>
        <translation>关于</translation>
    </message>
    <message>
        <source>Licence</source>
        <translation>许可证</translation>
    </message>
    <message>
        <source>About Qt</source>
        <translation>关于 Qt</translation>
    </message>
    <message>
        <source>LLVM&apos;s CUDA headers and C++ library</source>
        <translation>LLVM 的 CUDA 头文件和 C++ 库</translation>
    </message>
    <message>
        <source>The full licences of these parts come with Opwright&apos;s packages.</source>
        <translation>这些组件的完整许可证随 Opwright 的安装包提供。</translation>
    </message>
</context>
<context>
    <name>opwright::gui::HistoryPage</name>
    <message>
        <source>History</source>
        <translation>历史记录</translation>
    </message>
    <message>
        <source>History of %1</source>
        <translation>%1 的历史记录</translation>
    </message>
    <message>
        <source>Each job of the wizard and the command line. The last change to an environment can be undone.</source>
        <translation>向导和命令行的每一次任务。对环境的最近一次更改可以撤销。</translation>
    </message>
    <message>
        <source>Undoing…</source>
        <translation>正在撤销…</translation>
    </message>
    <message>
        <source>Nothing can be undone while a job or a fix is running</source>
        <translation>任务或修复进行期间无法撤销</translation>
    </message>
    <message>
        <source>Nothing has been built yet.</source>
        <translation>还没有构建过任何内容。</translation>
    </message>
    <message>
        <source>Show earlier jobs</source>
        <translation>显示更早的任务</translation>
    </message>
    <message>
        <source>Undo…</source>
        <translation>撤销…</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
</context>
<context>
    <name>opwright::gui::LogDialog</name>
    <message>
        <source>The job&apos;s log</source>
        <translation>任务日志</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>The fix&apos;s log</source>
        <translation>修复日志</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>opwright::gui::LogView</name>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>No lines to show.</source>
        <translation>没有可显示的行。</translation>
    </message>
    <message>
        <source>Search the log</source>
        <translation>搜索日志</translation>
    </message>
    <message>
        <source>Show the lines of</source>
        <translation>显示哪个算子的行</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>All ops</source>
        <translation>所有算子</translation>
    </message>
    <message>
        <source>The log cannot be written to %1.</source>
        <translation>无法把日志写入 %1。</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>跟随</translation>
    </message>
</context>
<context>
    <name>opwright::gui::Lookup</name>
    <message>
        <source>The ops that %1 loads</source>
        <translation>%1 加载的算子</translation>
    </message>
</context>
<context>
    <name>opwright::gui::MarkIcon</name>
    <message>
        <source>In order</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Not in use</source>
        <translation>未使用</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Working</source>
        <translation>进行中</translation>
    </message>
</context>
<context>
    <name>opwright::gui::MendableFindings</name>
    <message>
        <source>Fixed: %1. Try it again.</source>
        <translation>已修复：%1。请再试一次。</translation>
    </message>
</context>
<context>
    <name>opwright::gui::NewEnvironmentDialog</name>
    <message>
        <source>A new environment</source>
        <translation>新环境</translation>
    </message>
    <message>
        <source>The one that suits torch best</source>
        <translation>最适合 torch 的版本</translation>
    </message>
    <message>
        <source>It gets a torch that suits this machine. A Python that is missing is downloaded. Nothing is made until you press Install.</source>
        <translation>它会装入适合本机的 torch。缺少的 Python 会被下载。按下“安装”之前不会创建任何内容。</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Choose packages</source>
        <translation>选择包</translation>
    </message>
    <message>
        <source>Name a folder for it.</source>
        <translation>请为它指定一个文件夹。</translation>
    </message>
    <message>
        <source>That folder has files in it. Name a new or an empty one.</source>
        <translation>该文件夹中已有文件。请指定一个新的或空的文件夹。</translation>
    </message>
    <message>
        <source>You cannot write to that folder.</source>
        <translation>你无法写入该文件夹。</translation>
    </message>
    <message>
        <source>The new environment&apos;s folder</source>
        <translation>新环境的文件夹</translation>
    </message>
</context>
<context>
    <name>opwright::gui::OpTable</name>
    <message>
        <source>Ops</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>They follow once the tools have been tried.</source>
        <translation>试用过工具后就会显示。</translation>
    </message>
    <message>
        <source>All that can be built</source>
        <translation>所有可构建的</translation>
    </message>
    <message>
        <source>None</source>
        <translation>全不选</translation>
    </message>
    <message>
        <source>Show fewer</source>
        <translation>收起</translation>
    </message>
    <message>
        <source>Show all %1 ops</source>
        <translation>显示全部 %1 个算子</translation>
    </message>
    <message>
        <source>No op matches.</source>
        <translation>没有匹配的算子。</translation>
    </message>
    <message>
        <source>All its modules</source>
        <translation>它的全部模块</translation>
    </message>
    <message>
        <source>About the op %1</source>
        <translation>关于算子 %1</translation>
    </message>
    <message>
        <source>Search ops</source>
        <translation>搜索算子</translation>
    </message>
</context>
<context>
    <name>opwright::gui::OptionsDialog</name>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Automatic: %1</source>
        <translation>自动：%1</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Check with these</source>
        <translation>按这些选项检查</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>NVIDIA GPUs</source>
        <translation>NVIDIA GPU</translation>
    </message>
    <message>
        <source>The CPU only</source>
        <translation>仅 CPU</translation>
    </message>
    <message>
        <source>Build for</source>
        <translation>构建目标</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>CUDA toolkit</source>
        <translation>CUDA 工具包</translation>
    </message>
    <message>
        <source>Portable clang, which Opwright downloads</source>
        <translation>便携 clang（由 Opwright 下载）</translation>
    </message>
    <message>
        <source>Compiler</source>
        <translation>编译器</translation>
    </message>
    <message>
        <source>This machine&apos;s processor</source>
        <translation>本机的处理器</translation>
    </message>
    <message>
        <source>CPU level</source>
        <translation>CPU 级别</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>构建</translation>
    </message>
    <message>
        <source>Engine</source>
        <translation>引擎</translation>
    </message>
    <message>
        <source>Opwright&apos;s own, which is fast</source>
        <translation>Opwright 自己的引擎（快）</translation>
    </message>
    <message>
        <source>pip&apos;s</source>
        <translation>pip 的引擎</translation>
    </message>
    <message>
        <source>As many as fit</source>
        <translation>尽可能多</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>并行任务数</translation>
    </message>
    <message>
        <source>Compiler cache</source>
        <translation>编译缓存</translation>
    </message>
    <message>
        <source>None</source>
        <translation>全不选</translation>
    </message>
    <message>
        <source>Keep debug information</source>
        <translation>保留调试信息</translation>
    </message>
    <message>
        <source>Packages</source>
        <translation>软件包</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>NAME=VALUE, for the build</source>
        <translation>NAME=VALUE，用于构建</translation>
    </message>
    <message>
        <source>Wheels go to</source>
        <translation>wheel 存放于</translation>
    </message>
    <message>
        <source>A folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Install folders as editable</source>
        <translation>以可编辑方式安装文件夹</translation>
    </message>
    <message>
        <source>Leave out what they need only to run</source>
        <translation>不安装仅在运行时需要的依赖</translation>
    </message>
    <message>
        <source>Keep what passes if something fails</source>
        <translation>部分失败时保留通过的部分</translation>
    </message>
    <message>
        <source>Own source</source>
        <translation>自备源码</translation>
    </message>
    <message>
        <source>From your package index</source>
        <translation>来自你的软件包索引</translation>
    </message>
    <message>
        <source>With commas between</source>
        <translation>以逗号分隔</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Extras</source>
        <translation>可选依赖</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>依赖组</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>The project&apos;s own release</source>
        <translation>项目自己的版本</translation>
    </message>
    <message>
        <source>Published wheels</source>
        <translation>已发布的 wheel</translation>
    </message>
    <message>
        <source>Yours and the makers&apos;</source>
        <translation>你自己的和作者的</translation>
    </message>
    <message>
        <source>Third parties&apos; too</source>
        <translation>也包括第三方的</translation>
    </message>
    <message>
        <source>None: always build</source>
        <translation>不使用：总是构建</translation>
    </message>
    <message>
        <source>Wheels from</source>
        <translation>wheel 来源</translation>
    </message>
    <message>
        <source>Folders or addresses, with ; between</source>
        <translation>文件夹或地址，用 ; 分隔</translation>
    </message>
    <message>
        <source>Wheels</source>
        <translation>wheel</translation>
    </message>
</context>
<context>
    <name>opwright::gui::PackagesPage</name>
    <message>
        <source>What do you need?</source>
        <translation>你需要什么？</translation>
    </message>
    <message>
        <source>Choose as many as you like. They are installed together, and undone together.</source>
        <translation>可以多选。它们会一起安装，也会一起撤销。</translation>
    </message>
    <message>
        <source>&amp;Check</source>
        <translation>检查(&amp;C)</translation>
    </message>
    <message>
        <source>Looking it up…</source>
        <translation>正在查找…</translation>
    </message>
    <message>
        <source>What you typed</source>
        <translation>你输入的内容</translation>
    </message>
    <message>
        <source>Your own choices</source>
        <translation>你自己的选择</translation>
    </message>
    <message>
        <source>Found in your project</source>
        <translation>在你的项目中找到</translation>
    </message>
    <message>
        <source>%1 decides what the project gets. To install another package, add it to the project, or untick the project.</source>
        <translation>项目装什么由 %1 决定。要安装其他包，请把它加入项目，或取消勾选项目。</translation>
    </message>
    <message>
        <source>Other packages</source>
        <translation>其他包</translation>
    </message>
    <message>
        <source>Correct or empty the field first</source>
        <translation>请先更正或清空输入框</translation>
    </message>
    <message>
        <source>With %1</source>
        <translation>包括 %1</translation>
    </message>
    <message>
        <source>The whole project</source>
        <translation>整个项目</translation>
    </message>
    <message>
        <source>Tick at least one</source>
        <translation>请至少勾选一项</translation>
    </message>
    <message>
        <source>1 package</source>
        <translation>1 个包</translation>
    </message>
    <message>
        <source>%1 packages</source>
        <translation>%1 个软件包</translation>
    </message>
    <message>
        <source>Search, or type a package, a folder or a git address</source>
        <translation>搜索，或输入包名、文件夹或 git 地址</translation>
    </message>
</context>
<context>
    <name>opwright::gui::Page</name>
    <message>
        <source>&amp;Back</source>
        <translation>上一步(&amp;B)</translation>
    </message>
</context>
<context>
    <name>opwright::gui::ProofDialog</name>
    <message>
        <source>Running the installed ops…</source>
        <translation>正在运行已安装的算子…</translation>
    </message>
    <message>
        <source>Test of %1</source>
        <translation>%1 的测试</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>opwright::gui::ReportDialog</name>
    <message>
        <source>Setup report</source>
        <translation>配置报告</translation>
    </message>
    <message>
        <source>Looking at this machine, and running the installed ops…</source>
        <translation>正在查看本机，并运行已安装的算子…</translation>
    </message>
    <message>
        <source>&amp;Hide my home folder, user and host names, tokens and passwords</source>
        <translation>隐藏我的主文件夹、用户名、主机名、令牌和密码(&amp;H)</translation>
    </message>
    <message>
        <source>Save the report</source>
        <translation>保存报告</translation>
    </message>
    <message>
        <source>Saved as %1.</source>
        <translation>已保存为 %1。</translation>
    </message>
    <message>
        <source>Nothing is uploaded.</source>
        <translation>不会上传任何内容。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Save as</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>Web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>Zip with logs</source>
        <translation>含日志的 zip</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Compare &amp;with…</source>
        <translation>比较(&amp;W)…</translation>
    </message>
    <message>
        <source>The other report</source>
        <translation>另一份报告</translation>
    </message>
    <message>
        <source>Setup reports</source>
        <translation>配置报告</translation>
    </message>
    <message>
        <source>The logs, which only the zip has</source>
        <translation>日志（只有 zip 中包含）</translation>
    </message>
    <message>
        <source>This setup</source>
        <translation>当前配置</translation>
    </message>
    <message>
        <source>Back to the report</source>
        <translation>返回报告</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
</context>
<context>
    <name>opwright::gui::ResultPage</name>
    <message>
        <source>What to do next</source>
        <translation>下一步做什么</translation>
    </message>
    <message>
        <source>&amp;Install the rest</source>
        <translation>安装其余的(&amp;I)</translation>
    </message>
    <message>
        <source>Corrections that the build needed</source>
        <translation>构建所需的修正</translation>
    </message>
    <message>
        <source>&amp;Log</source>
        <translation>日志(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Report…</source>
        <translation>报告(&amp;R)…</translation>
    </message>
    <message>
        <source>&amp;Undo…</source>
        <translation>撤销(&amp;U)…</translation>
    </message>
    <message>
        <source>A part of the install is undone</source>
        <translation>安装已部分撤销</translation>
    </message>
    <message>
        <source>The install is undone</source>
        <translation>安装已撤销</translation>
    </message>
    <message>
        <source>Wheels</source>
        <translation>wheel</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Build &amp;another</source>
        <translation>继续构建其他内容(&amp;A)</translation>
    </message>
    <message>
        <source>Re&amp;sume</source>
        <translation>继续(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Fix and continue</source>
        <translation>修复并继续(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Try again</source>
        <translation>重试(&amp;T)</translation>
    </message>
    <message>
        <source>Undoing…</source>
        <translation>正在撤销…</translation>
    </message>
    <message>
        <source>A fix is being applied</source>
        <translation>正在应用修复</translation>
    </message>
    <message>
        <source>It took %1</source>
        <translation>用时 %1</translation>
    </message>
    <message>
        <source>How far it got</source>
        <translation>已完成的进度</translation>
    </message>
    <message>
        <source>Built</source>
        <translation>已构建</translation>
    </message>
    <message>
        <source>%1 of %2 files</source>
        <translation>%1/%2 个文件</translation>
    </message>
    <message>
        <source>Not begun</source>
        <translation>尚未开始</translation>
    </message>
    <message>
        <source>What was passed over</source>
        <translation>被跳过的方案</translation>
    </message>
    <message>
        <source>The corrections as a patch for its authors</source>
        <translation>可发给其作者的修正补丁</translation>
    </message>
</context>
<context>
    <name>opwright::gui::SettingsPage</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Each one is saved as soon as you choose it.</source>
        <translation>每项设置选定后立即保存。</translation>
    </message>
    <message>
        <source>The system&apos;s</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>As many as fit</source>
        <translation>尽可能多</translation>
    </message>
    <message>
        <source>General</source>
        <translation>常规</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Compilers at once</source>
        <translation>同时运行的编译器</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Cache</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>Editors</source>
        <translation>编辑器</translation>
    </message>
    <message>
        <source>Entries under Tools, External Tools</source>
        <translation>位于 Tools、External Tools 下的条目</translation>
    </message>
    <message>
        <source>Tasks in a project of your choice</source>
        <translation>所选项目中的任务</translation>
    </message>
    <message>
        <source>Add…</source>
        <translation>添加…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>The cache is in use while a job or a fix is running</source>
        <translation>任务或修复进行期间缓存正在使用</translation>
    </message>
    <message>
        <source>It holds %1. Compiled files, sources and wheels are limited to %2.</source>
        <translation>已占用 %1。已编译的文件、源码和 wheel 的上限为 %2。</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在统计…</translation>
    </message>
    <message>
        <source>&amp;Empty it…</source>
        <translation>清空(&amp;E)…</translation>
    </message>
    <message>
        <source>Folders or addresses, with ; between</source>
        <translation>文件夹或地址，用 ; 分隔</translation>
    </message>
    <message>
        <source>Wheels from</source>
        <translation>wheel 来源</translation>
    </message>
</context>
<context>
    <name>opwright::gui::SideBar</name>
    <message>
        <source>The present step</source>
        <translation>当前步骤</translation>
    </message>
    <message>
        <source>E&amp;xplain a log</source>
        <translation>解释日志(&amp;X)</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Packages</source>
        <translation>软件包</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>构建</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Histor&amp;y</source>
        <translation>历史记录(&amp;Y)</translation>
    </message>
    <message>
        <source>Settin&amp;gs</source>
        <translation>设置(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>The whole project</source>
        <translation>整个项目</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>All in order</source>
        <translation>一切正常</translation>
    </message>
    <message>
        <source>Not ready yet</source>
        <translation>尚未就绪</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>进行中</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
</context>
<context>
    <name>opwright::gui::Undoing</name>
    <message>
        <source>Or undo only</source>
        <translation>或只撤销</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Have %1 no longer keep its wheel of %2?</source>
        <translation>让 %1 不再保留 %2 的 wheel？</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>%1 no longer keeps a wheel of %2.</source>
        <translation>%1 不再保留 %2 的 wheel。</translation>
    </message>
</context>
<context>
    <name>opwright::gui::Wizard</name>
    <message>
        <source>Start with this interpreter chosen.</source>
        <translation>启动时选中这个解释器。</translation>
    </message>
    <message>
        <source>List this project&apos;s environment first.</source>
        <translation>把该项目的环境列在最前。</translation>
    </message>
    <message>
        <source>Builds, installs and proves DeepSpeed&apos;s ops and other torch extensions.</source>
        <translation>构建、安装并验证 DeepSpeed 的算子和其他 torch 扩展。</translation>
    </message>
    <message>
        <source>Stop and close?</source>
        <translation>停止并关闭？</translation>
    </message>
    <message>
        <source>What was being installed is taken out again. The files that have been compiled are kept for the next try.</source>
        <translation>正在安装的内容会被移除。已编译的文件会保留，供下次使用。</translation>
    </message>
    <message>
        <source>Stop and close</source>
        <translation>停止并关闭</translation>
    </message>
</context>
</TS>
