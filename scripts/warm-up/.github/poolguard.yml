ignore: [docs/**]
