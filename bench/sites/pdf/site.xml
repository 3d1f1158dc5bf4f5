<site name="PDF benchmark"/>
