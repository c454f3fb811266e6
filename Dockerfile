FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go build -trimpath -ldflags "-s -w" -o /longform ./cmd/longform

FROM debian:bookworm-slim
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /longform /usr/local/bin/longform
RUN useradd --system --uid 8417 longform && install -d -m 700 -o longform /data
USER 8417
ENV LONGFORM_DATA=/data LONGFORM_ADDR=:8417 LONGFORM_LOG_FORMAT=json
VOLUME /data
EXPOSE 8417
ENTRYPOINT ["longform"]
CMD ["serve"]
