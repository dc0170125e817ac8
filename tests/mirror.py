"""A loopback server with small files in the layouts of the real sources."""

import gzip
import io
import threading
import zipfile
import zlib
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from bioaxes.data.downloads.addresses import NAMES
from bioaxes.data.taxa import SPECIES, TAXA

_BIOGRID = "downloads.thebiogrid.org/Download/BioGRID"
_NCBI = "ftp.ncbi.nlm.nih.gov/gene/DATA"
_GO = "current.geneontology.org"


def _lines(rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows).encode()


def _biogrid(edges, version):
    ends = "Entrez Gene", "Official Symbol", "Organism ID"
    header = [
        "#BioGRID Interaction ID",
        *(f"{name} Interactor {end}" for name in ends for end in "AB"),
    ]
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for species, names in NAMES.items():
            taxon = 284812 if species == "pombe" else SPECIES[species]
            rows = [[1, a, b, f"g{a}", f"g{b}", taxon, taxon, "physical"] for a, b in edges]
            rows += [
                [1, 1, 2, "x", "y", taxon, taxon, "genetic"],
                [1, 1, 2, "x", "y", taxon, 1, "physical"],
            ]
            content = _lines([[*header, "Experimental System Type"], *rows])
            archive.writestr(f"BIOGRID-ORGANISM-{names.biogrid}-{version}.tab3.txt", content)
    return buffer.getvalue()


def published_files(toy):
    """Publish the toy organism as each of the six species."""
    edges, annotations = (
        [line.split("\t") for line in toy[role].read_text().splitlines()]
        for role in ("network", "annotations")
    )
    genes = sorted({gene for edge in edges for gene in edge})
    panel = [
        [taxon, 1, "GO:0000300", code, "involved_in"]
        for taxon, code in ((511145, "IDA"), (7227, "IEA"), (9606, "IMP"), (8355, "IDA"))
    ]
    pathways = [
        [
            gene,
            f"R-XXX-{term[-1]}",
            "https://reactome.org/x",
            f"Pathway {term[-1]}",
            "IEA",
            TAXA[taxon].latin,
        ]
        for taxon in SPECIES.values()
        for _, gene, term, *_ in annotations
    ]
    files = {
        f"{_BIOGRID}/Latest-Release/BIOGRID-ORGANISM-LATEST.tab3.zip": _biogrid(edges, "5.0.250"),
        f"{_BIOGRID}/Release-Archive/BIOGRID-4.2.191/BIOGRID-ORGANISM-4.2.191.tab3.zip": _biogrid(
            edges[1:], "4.2.191"
        ),
        f"{_GO}/ontology/go-basic.obo": toy["ontology"].read_bytes(),
        f"{_NCBI}/gene2go.gz": _lines(
            [["#tax_id", "GeneID", "GO_ID", "Evidence", "Qualifier"], *panel]
        ),
        "reactome.org/download/current/NCBI2Reactome_All_Levels.txt": _lines(pathways),
    }
    for species, names in NAMES.items():
        taxon = SPECIES[species]
        files[f"{_GO}/annotations/gaf/{names.gaf}.gaf.gz"] = b"!gaf-version: 2.2\n" + _lines(
            [
                "DB",
                f"DB:X{gene}",
                f"g{gene}",
                "involved_in",
                term,
                "PMID:1",
                "IDA",
                "",
                "P",
                "",
                "",
                "gene",
                f"taxon:{taxon}",
                20200101,
                "DB",
            ]
            for _, gene, term, *_ in annotations
        )
        files[f"{_NCBI}/GENE_INFO/{names.gene_info}.gene_info.gz"] = _lines(
            [taxon, gene, f"g{gene}", "-", "-", f"DB:DB:X{gene}", *"-" * 10] for gene in genes
        )
        files[f"fms.alliancegenome.org/download/GENE-DESCRIPTION-TSV_{names.alliance}.tsv.gz"] = (
            b"# Alliance\n" + _lines([f"DB:X{gene}", f"g{gene}", "Does things."] for gene in genes)
        )
    return {
        f"/{path}": gzip.compress(data, mtime=0) if path.endswith(".gz") else data
        for path, data in files.items()
    }


@contextmanager
def mirror(files):
    """Serve files. `server.faults` maps a file's name to what its next requests get instead."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name, content = self.path.rpartition("/")[2], files.get(self.path)
            server.requests.append(name)
            fault = server.faults[name].pop(0) if server.faults.get(name) else None
            if content is None or isinstance(fault, int):
                self.send_error(fault or 404)
                return
            content = (
                b"<!DOCTYPE html><p>Down for maintenance</p>\n" if fault == "html" else content
            )
            version = f'"{zlib.crc32(content)}"'
            start = int(self.headers.get("Range", "bytes=0-")[6:-1])
            start *= self.headers.get("If-Range") == version
            server.starts.append(start)
            self.send_response(206 if start else 200)
            if server.resumes:
                self.send_header("ETag", version)
            if start:
                self.send_header(
                    "Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}"
                )
            content = content[start:]
            if fault != "cut unannounced":
                self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(
                content[: len(content) * 3 // 4] if fault and "cut" in fault else content
            )

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults = [], {}
        server.starts, server.resumes = [], False
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
