<page document="data/catalog.xml" stylesheet="xsl/xslt3.xsl"><param name="q"/></page>
