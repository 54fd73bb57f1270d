FROM rust:1.95-bookworm AS build
WORKDIR /pith
COPY . .
RUN cargo build --release --locked --package pith

FROM debian:bookworm-slim
# Jobs can use only the compilers that are in the image.
ARG COMPILERS="clang-16 clang-19 gcc-12 g++-12 llvm llvm-16"
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap curl $COMPILERS \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --create-home pith \
    && install -d -o pith -g pith /home/pith/.cache
COPY --from=build /pith/target/release/pith /usr/local/bin/pith
USER pith
EXPOSE 7484
ENTRYPOINT ["pith"]
CMD ["serve", "--listen", "0.0.0.0:7484"]
