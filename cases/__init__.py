from cases.released import finder

finder.install()
