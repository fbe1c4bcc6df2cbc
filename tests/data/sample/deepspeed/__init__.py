def main():
    from .git_version_info_installed import version

    print(version)
