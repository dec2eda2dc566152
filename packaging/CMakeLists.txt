include(GNUInstallDirs)

set(generated ${CMAKE_CURRENT_BINARY_DIR})
set(maintainer "Jobsmith maintainers <maintainers@jobsmith.example>")
configure_file(changelog.in changelog @ONLY)

# The command line's manual comes from the same table as its help.
add_custom_command(OUTPUT jobsmith-cli.1.gz jobsmith.1.gz changelog.gz
    COMMAND jobsmith-cli manual > jobsmith-cli.1
    COMMAND gzip -9nc jobsmith-cli.1 > jobsmith-cli.1.gz
    COMMAND gzip -9nc ${CMAKE_CURRENT_SOURCE_DIR}/jobsmith.1 > jobsmith.1.gz
    COMMAND gzip -9nc changelog > changelog.gz
    DEPENDS jobsmith-cli jobsmith.1 ${generated}/changelog)
add_custom_target(manual ALL DEPENDS jobsmith-cli.1.gz)

set(share ${CMAKE_INSTALL_DATADIR})
set(doc ${share}/doc/jobsmith)
install(TARGETS jobsmith jobsmith-cli)
install(FILES ${generated}/jobsmith.1.gz ${generated}/jobsmith-cli.1.gz
    DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES jobsmith.desktop DESTINATION ${share}/applications)
install(FILES org.jobsmith.Jobsmith.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES ../resources/icons/jobsmith.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES completion.bash DESTINATION ${share}/bash-completion/completions RENAME jobsmith-cli)
install(FILES completion.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _jobsmith-cli)
install(FILES completion.fish DESTINATION ${share}/fish/vendor_completions.d RENAME jobsmith-cli.fish)
install(FILES ../README.md ../CHANGELOG.md copyright ${generated}/changelog.gz DESTINATION ${doc})
install(DIRECTORY ../docs DESTINATION ${doc})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME jobsmith)
set(CPACK_PACKAGE_CONTACT "${maintainer}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "write, check, submit and follow machine learning jobs")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Jobsmith edits Slurm, OpenPAI, Kubernetes and Valohai jobs in a form or in
YAML, and keeps the rest of the file as it was written. It says whether a job
will start, submits it or runs it on this computer, and follows its logs and
metrics. It has a window and a command line.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or started at run time, and so unknown to the linker.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6sql6-sqlite, qt6-qpa-plugins, bubblewrap, iproute2, slirp4netns | passt, python3, ca-certificates")
foreach(soname IN LISTS on_demand_sonames)
    execute_process(COMMAND dpkg-query --search */${CMAKE_LIBRARY_ARCHITECTURE}/${soname} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", ${package}")
endforeach()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, qt6-gtk-platformtheme, fonts-dejavu-core, fonts-inter, libsecret-1-0, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "podman | docker.io, openssh-client, gnome-keyring")
include(CPack)
